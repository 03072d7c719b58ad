import hashlib
import hmac
from itertools import islice

from contests.engine.shuffle import deal, new_seed, seal

SEED = bytes(range(32))
RECORD = {
    "rules": {"single_grade_up": 2, "eat_off": False},
    "push": [],
    "food": {"unit": "a/b", "name": "Jalapeños"},
    "events": {},
    "eaters": [{"rating": "T", "name": 'José "J"'}],
    "deck": ["EVENT"],
}


def test_each_pass_is_in_ascending_order_of_hmac():
    def specified(p):
        return sorted(range(101), key=lambda n: hmac.digest(SEED, f"{p}:{n}".encode(), "sha256"))

    assert list(islice(deal(SEED), 12 * 101)) == [n for p in range(12) for n in specified(p)]


def test_the_deal_has_the_known_answer_in_the_docs():
    cards = list(islice(deal(SEED), 106))
    assert (cards[:5], cards[101:]) == ([64, 4, 76, 34, 57], [74, 14, 61, 33, 99])


def test_the_seal_hashes_the_seed_and_the_set_up_in_canonical_json():
    text = (
        '{"deck":["EVENT"],"eaters":[{"name":"José \\"J\\"","rating":"T"}],"events":{},'
        '"food":{"name":"Jalapeños","unit":"a/b"},"push":[],'
        '"rules":{"eat_off":false,"single_grade_up":2}}'
    )
    assert seal(SEED, RECORD) == hashlib.sha256(SEED + text.encode()).hexdigest()


def test_the_seal_leaves_out_what_is_not_set_up():
    assert seal(SEED, RECORD | {"draws": [5], "name": "Final"}) == seal(SEED, RECORD)


def test_every_seed_is_32_new_bytes():
    assert [len(seed) for seed in {new_seed(), new_seed()}] == [32, 32]
