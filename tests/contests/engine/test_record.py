import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from charts.pieces.faults import RuleError
from contests.engine.passes import pass_start
from contests.engine.record import LARGEST_FILE, load, replay
from tests.contests.engine.records import sealed_record

SEALED = json.dumps(sealed_record())


def changed(path, value, *, sealed=False):
    """The record with one value replaced, at a path such as "eaters.0.name"."""
    record = node = json.loads(SEALED)
    if not sealed:
        del record["seed"], record["seal"]
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        node = node[key]
    node[last] = value
    return record


def test_an_untouched_record_is_verified():
    replayed = replay(load(SEALED.encode()))
    assert replayed.verified
    assert replayed.game.finished


@pytest.mark.parametrize("key", ["seed", "seal"])
def test_a_record_without_seed_or_seal_is_scored_but_not_verified(key):
    record = sealed_record()
    del record[key]
    replayed = replay(record)
    assert (replayed.game.finished, replayed.verified) == (True, False)


def test_unknown_keys_are_ignored():
    assert replay(changed("league", {"name": "Gluttons"}, sealed=True)).verified


def test_draws_that_stop_early_give_a_contest_under_way():
    game = replay(changed("draws", [1, 2, 3])).game
    assert (game.finished, game.cards) == (False, [1, 2, 3])


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("deck.5.eat", 1),
        ("eaters.0.rating", "A"),
        ("events.mid.0.text", "Something else happens."),
        ("food.chart.3.3", "0.01"),
        ("push.0.result", "+9"),
        ("rules.eat_off", True),
        ("seed", "ab" * 32),
        ("seal", "ab" * 32),
    ],
)
def test_any_change_to_the_set_up_breaks_the_seal(path, value):
    with pytest.raises(RuleError, match="seal does not follow"):
        replay(changed(path, value, sealed=True))


def test_swapped_draws_do_not_follow_from_the_seed():
    record = sealed_record()
    record["draws"][6:8] = reversed(record["draws"][6:8])
    with pytest.raises(RuleError, match="do not follow from the seed, from draw 7"):
        replay(record)


def test_a_card_may_come_again_only_in_the_next_pass():
    assert len(replay(changed("draws", [*range(101), 100])).game.cards) == 102
    with pytest.raises(RuleError, match="Card 0 comes twice in one pass, again at draw 101"):
        replay(changed("draws", [*range(100), 0]))


def test_cards_left_over_are_refused():
    with pytest.raises(RuleError, match="left over"):
        replay(changed("draws", [*range(101)] * 2))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", 2, "format 2"),
        ("rules.single_grade_up", 3, "single_grade_up"),
        ("rules.eat_off", "yes", "rules.eat_off"),
        ("food.minutes", 31, "2 to 30 minutes"),
        ("food.chart.0.0", 24.25, r"food.chart\[0\]\[0\]"),
        ("food.chart.1.2", "1.234", "Food chart, row 2, column C"),
        ("push.0.result", "UP", "Push chart, row 1, column result"),
        ("events.mid.0.to", 99, "Event chart “mid”, row 1, column to: There is a gap"),
        ("deck.4.mod", "+0", "Deck, row 5, column mod"),
        ("eaters.1.rating", "H-C", "Eater “Bo”: .*backwards"),
        ("eaters.1.name", "Ada", "“Ada” is in the field twice"),
        ("eaters", [{"name": "Ada", "rating": "A"}], "2 to 12 eaters, not 1"),
        ("eaters", [{"name": f"No. {n}", "rating": "A"} for n in range(13)], "not 13"),
        ("draws.3", 101, r"draws\[3\]"),
        ("draws.3", -1, r"draws\[3\]"),
        ("seed", "ab" * 31, "seed must be 32 bytes"),
        ("seal", "not hex", "seal must be 32 bytes"),
    ],
)
def test_a_malformed_record_is_told_its_fault(path, value, cause):
    with pytest.raises(RuleError, match=cause):
        replay(changed(path, value))


@pytest.mark.parametrize(
    "key", ["format", "rules", "food", "push", "events", "eaters", "deck", "draws"]
)
def test_a_missing_key_is_named(key):
    record = sealed_record()
    del record[key]
    with pytest.raises(RuleError, match=f"missing required field `{key}`"):
        replay(record)


@pytest.mark.parametrize(
    "data",
    [b"", b"place,eater", b'{"format": 1', b'"\xe9"', b'"\\ud800"', b"[" * 100_000],
    ids=["empty", "csv", "cut short", "latin-1", "half a character", "bottomless"],
)
def test_what_is_not_json_is_refused(data):
    with pytest.raises(RuleError, match="not JSON"):
        load(data)


def test_a_record_may_fill_the_size_limit_but_not_pass_it():
    full = SEALED.encode().ljust(LARGEST_FILE)
    assert load(full) == sealed_record()
    with pytest.raises(RuleError, match="at most 5 MB"):
        load(full + b" ")


PATHS = """format rules rules.single_grade_up food food.name food.minutes food.chart food.chart.0
food.chart.0.0 push push.0 push.0.from push.0.to push.0.result events events.pre events.pre.0
events.pre.0.text events.pre.0.effect events.pre.0.amount events.pre.0.minutes events.pre.0.chart
eaters eaters.0 eaters.0.name eaters.0.rating deck deck.0 deck.1 deck.1.mod draws draws.0 seal seed
"""
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.sampled_from(PATHS.split()), JSON)
def test_no_value_anywhere_in_a_record_causes_anything_worse_than_a_refusal(path, value):
    with suppress(RuleError):
        replay(changed(path, value))


def test_an_early_reshuffle_starts_a_pass_of_the_whole_deck():
    record = changed("draws", [1, 2, 1, 2]) | {"reshuffles": [2]}
    assert replay(record).game.cards == [1, 2, 1, 2]
    with pytest.raises(RuleError, match="twice in one pass, again at draw 5"):
        replay(record | {"draws": [1, 2, 1, 2, 1]})
    assert [pass_start(drawn, [2]) for drawn in (1, 2, 101, 102, 103)] == [0, 2, 2, 2, 103]


@pytest.mark.parametrize("reshuffles", [[0], [-1], [2, 2], [3, 1], [5]])
def test_reshuffles_must_rise_and_lie_among_the_draws(reshuffles):
    with pytest.raises(RuleError, match="rising order, from 1 to the 4 cards"):
        replay(changed("draws", [1, 2, 3, 4]) | {"reshuffles": reshuffles})


def test_a_sealed_record_cannot_claim_a_reshuffle():
    with pytest.raises(RuleError, match="never reshuffled early"):
        replay(changed("reshuffles", [2], sealed=True))
