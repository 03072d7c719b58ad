"""Fifty seasons from the starter box, with every contest played."""

from statistics import fmean

import pytest

from charts.names import fold, without_nickname
from charts.starter.box import EATERS
from contests.seasons.offseason.careers import Level, Story
from tests.contests.seasons.offseason.autopilots import STABLES, Autopilots
from tests.contests.seasons.offseason.long_league import play_years


@pytest.fixture(scope="module", params=range(5))
def history(request):
    return play_years(request.param)


def test_the_top_ten_stay_within_a_grade_of_the_first_seasons(history):
    assert abs(history.drift) < 0.5
    assert all(abs(level - history.top_ten[0]) < 1 for level in history.top_ten[25:])


def test_the_middle_and_the_bottom_keep_their_level_too(history):
    then, now = history.league.level.grades, Level.of(history.league.cards).grades
    for ranks in (slice(20, 40), slice(50, 60)):
        assert fmean(now[ranks]) == pytest.approx(fmean(then[ranks]), abs=1.5)


def test_there_are_at_least_fifteen_champions(history):
    assert len(history.champions) == 50
    assert len(set(history.champions)) >= 15


@pytest.mark.parametrize("seed", range(5))
def test_no_autopilot_of_six_wins_over_35_percent_of_the_titles(seed):
    stables = Autopilots()
    history = play_years(seed, play=stables.play_season)
    assert len(stables.titles) == STABLES
    assert stables.titles.total() >= 50
    assert max(stables.titles.values()) <= 0.35 * 50
    assert len(set(history.champions)) >= 15


def test_the_median_career_is_eight_to_fifteen_seasons(history):
    assert 8 <= history.median_career <= 15


def test_every_food_always_keeps_twenty_eaters(history):
    assert min(history.thinnest_food) >= 20


def test_the_roster_keeps_its_size(history):
    assert len(history.league.cards) == len(EATERS)


def test_no_name_repeats_even_under_another_nickname(history):
    names = [fold(without_nickname(each.name)) for each in (*EATERS, *history.league.rookies)]
    assert len(set(names)) == len(names) > 250


def test_characters_hardly_repeat(history):
    characters = [rookie.character for rookie in history.league.rookies]
    assert len(set(characters)) >= 0.97 * len(characters)


def test_rookies_include_all_rounders_and_specialists(history):
    foods = [len(rookie.ratings) for rookie in history.league.rookies]
    assert fmean(count >= 13 for count in foods) > 0.15
    assert fmean(count <= 6 for count in foods) > 0.15


def test_founders_start_to_retire_soon_and_not_in_one_wave(history):
    leavers = [len(outcome.rookies) for outcome in history.league.outcomes]
    assert sum(leavers[:2]) >= 3
    assert max(leavers) <= len(EATERS) / 4


def test_every_story_is_told_and_agrees_with_the_card(history):
    aged = [each for outcome in history.league.outcomes for each in outcome.aged.values()]
    assert {each.story for each in aged} == {None, *Story}
    for each in aged:
        assert bool(each.line) == bool(each.story)
        if each.story in {Story.BREAKTHROUGH, Story.LATE_BLOOMER, Story.SECOND_WIND}:
            assert each.change >= 1
        if each.story in {Story.LOST_APPETITE, Story.SETBACK}:
            assert each.change <= -1
