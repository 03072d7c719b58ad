import random

import pytest

from charts.pieces.faults import RuleError
from contests.engine.field import suggest

LADDER = {rank: round(7000 * 0.96**rank) for rank in range(40)}


def fields(roster, size, count=40):
    rng = random.Random(1)
    return [suggest(roster, size, rng) for _ in range(count)]


@pytest.mark.parametrize("eaters", [2, 3, 11, 12, 13, 2000])
@pytest.mark.parametrize(
    "total",
    [lambda n: 0, lambda n: 500, lambda n: 100 + n, lambda n: 10**7 // 3 ** min(n, 20)],
    ids=["nothing", "all equal", "close", "far apart"],
)
def test_any_roster_gives_a_full_field_of_different_eaters(eaters, total):
    roster = {n: total(n) for n in range(eaters)}
    for size in (2, 3, 7, 12):
        [field] = fields(roster, size, count=1)
        assert len(field) == len(set(field) & roster.keys()) == min(size, eaters)


@pytest.mark.parametrize("size", [1, 13])
def test_a_field_has_two_to_twelve_seats(size):
    with pytest.raises(RuleError, match="2 to 12"):
        fields(LADDER, size)


def test_each_call_gives_another_field_and_everyone_gets_a_seat_in_time():
    suggested = fields(LADDER, 10)
    assert len(set(map(frozenset, suggested))) == len(suggested)
    assert set().union(*suggested) == LADDER.keys()


def test_the_favourite_may_sit_anywhere():
    assert {field.index(min(field)) for field in fields(LADDER, 10, count=80)} == set(range(10))


def test_a_pair_is_closely_matched():
    assert all(abs(one - other) <= 2 for one, other in fields(LADDER, 2))


def test_an_eater_with_no_rival_is_passed_over():
    assert not any("giant" in field for field in fields(LADDER | {"giant": 20_000}, 10))
