import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from charts.pieces.faults import RuleError
from contests.seasons.equal_starts import share_starts
from contests.seasons.points import USUAL_POINTS, format_points, points_for, read_points
from contests.seasons.standings import scored, tabulate


def table(*contests, points=USUAL_POINTS):
    """Each contest is a dict of eaters' places."""
    places = [(n, *entry) for n, contest in enumerate(contests) for entry in contest.items()]
    return tabulate({name: name for _, name, _ in places}, scored(points, places)).rows


@pytest.mark.parametrize(
    ("place", "level", "points"),
    [
        (1, 1, 10),
        (8, 1, 1),
        (9, 1, 0),
        (1, 2, 9),
        (2, 3, Fraction(19, 3)),
        (8, 2, 0.5),
        (None, 1, 0),
    ],
)
def test_level_eaters_share_the_average_and_the_disqualified_get_none(place, level, points):
    assert points_for(USUAL_POINTS, place, level) == points


def test_points_are_shown_without_idle_zeros():
    assert [format_points(p) for p in (0, 10, 0.5, Fraction(19, 3))] == ["0", "10", "0.5", "6.33"]


def test_a_points_table_is_read_as_people_type_it():
    assert read_points("10–8, 6 5") == [10, 8, 6, 5]
    for bad in ("", "0", "1-2", "ten", "1-" * 13):
        with pytest.raises(RuleError):
            read_points(bad)


def test_a_tie_goes_to_wins_and_says_so():
    rows = table({"A": 2, "B": 1, "C": 3}, {"A": 2, "B": 3, "C": 1}, {"C": 9, "A": 9, "B": 9})
    assert [(r.name, r.place, r.points, r.tie_break) for r in rows] == [
        ("B", 1, 16, ""),
        ("C", 1, 16, "wins"),
        ("A", 3, 16, ""),
    ]


def test_with_wins_level_it_goes_to_seconds():
    first, second = table({"A": 3, "B": 2}, {"A": 3, "B": 5})
    assert (first.name, first.tie_break, second.place) == ("B", "seconds", 2)


def test_movement_is_since_the_contest_before():
    rows = table({"A": 1, "B": 2}, {"B": 1, "A": None})
    assert [(row.name, row.movement) for row in rows] == [("B", 1), ("A", -1)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sets(st.integers(0, 4)).map(sorted), min_size=1, max_size=4),
    st.integers(1, 3),
    st.dictionaries(st.integers(0, 4), st.integers(0, 2)),
)
def test_no_choice_of_fields_is_more_even_than_the_rota(eligible, seats, taken):
    def unevenness(fields):
        starts = Counter(taken) + Counter(eater for field in fields for eater in field)
        return sum(count**2 for count in starts.values())

    fields = share_starts(eligible, seats, taken, random.Random(1))
    choices = [list(combinations(each, min(seats, len(each)))) for each in eligible]
    assert all(tuple(sorted(f)) in allowed for f, allowed in zip(fields, choices, strict=True))
    assert unevenness(fields) == min(map(unevenness, product(*choices)))
