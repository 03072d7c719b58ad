import random
from itertools import product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contests.seasons.stables.strategy import best_plan, usual_starts
from tests.contests.seasons.managed_seasons import (
    ManagedSeason,
    autopilot,
    enters_at_random,
    works_the_claims,
)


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


def mean_points(manager):
    chance = random.Random(6)
    return fmean(ManagedSeason(chance).play(manager)[0] for _ in range(25))


def test_planning_beats_entering_at_random():
    assert mean_points(autopilot) > 1.15 * mean_points(enters_at_random)


def test_following_condition_and_working_the_claims_beats_autopilot():
    assert mean_points(works_the_claims) > 1.05 * mean_points(autopilot)
