import random
from itertools import product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contests.seasons.stables.strategy import best_plan, usual_starts
from tests.contests.seasons.managed_seasons import planned_and_random


def test_the_usual_limit_is_three_starts_for_four_eaters_in_ten_contests():
    assert usual_starts(contests=10, eaters=4) == 3


def test_a_star_is_saved_for_where_nobody_else_will_do():
    assert best_plan([{1: 9, 2: 8}, {1: 7, 2: 1}], {1: 1, 2: 1}) == [2, 1]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.dictionaries(st.integers(1, 3), st.integers(1, 9)), max_size=5),
    st.fixed_dictionaries(dict.fromkeys((1, 2, 3), st.integers(0, 2))),
)
def test_no_plan_is_worth_more_than_the_best_plan(contests, starts):
    def points(plan):
        if any(plan.count(eater) > limit for eater, limit in starts.items()):
            return -1
        return sum(worth[eater] for worth, eater in zip(contests, plan, strict=True) if eater)

    every = product(*([None, *worth] for worth in contests))
    assert points(best_plan(contests, starts)) == pytest.approx(max(map(points, every)))


def test_planning_beats_entering_at_random():
    chance = random.Random(6)
    planned, careless = zip(*(planned_and_random(chance) for _ in range(40)), strict=True)
    assert fmean(points for points, _ in planned) > 1.15 * fmean(points for points, _ in careless)
