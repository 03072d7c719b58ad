from contests.history.events import past_winners
from contests.seasons.fixtures import save_fixture
from tests import cast


def series(season):
    return [fixture.series for fixture in season.fixtures.regular().in_order()]


def test_a_season_made_early_continues_the_events_of_the_running_one(league):
    running, early = cast.season(league), cast.season(league, name="Summer")
    assert series(early) == series(running)
    assert len(set(series(early))) == 3
    winner = cast.step(cast.lock(cast.contests_of(running)[0]), "end").entries.get(place=1)
    assert past_winners(early.fixtures.in_order()[0]) == [winner]


def test_an_event_whose_food_is_changed_has_no_past_winners(league, hana):
    cast.simulate(cast.season(league))
    season = cast.season(league, name="Summer")
    contest = cast.contests_of(season)[0]
    assert past_winners(season.fixtures.in_order()[0])
    save_fixture(season, contest, cast.food(league, "Ribs"), None, hana)
    assert past_winners(season.fixtures.in_order()[0]) == []
