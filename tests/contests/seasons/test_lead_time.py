from datetime import UTC, datetime, timedelta
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from contests import autoplay
from contests.seasons import timetable
from contests.seasons.actions import cancel_contest
from contests.seasons.calendar import fresh_calendar
from contests.seasons.lead_time import closing_time
from contests.seasons.models import Season
from contests.seasons.next_season import NextSeason
from contests.seasons.planning import change_season, make_season
from contests.seasons.stables import draft as drafting
from contests.seasons.stables.models import Draft
from tests import cast

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def season_of(league, first_in, every, draft=None, **rules):
    foods = [cast.food(league, name) for name in ("Hot Dogs", "Ribs")]
    calendar = fresh_calendar(foods, timezone.now() + first_in, every, foods[0])
    rules |= {"name": "Spring", "points": [2, 1], "field_size": 4, "final_size": 2}
    return make_season(Season(league=league, starts_itself=True, **rules), calendar, 8, None, draft)


def leads(season):
    return [f.contest.starts_at - f.entries_close_at for f in season.fixtures.in_order()]


def stages_at(moment, season):
    with mock.patch("django.utils.timezone.now", return_value=moment):
        for _ in range(4):
            timetable.tick()
    return [contest.stage for contest in cast.contests_of(season)]


@pytest.mark.parametrize(
    ("lead", "time_left", "expected"),
    [
        (DAY, 7 * DAY, DAY),
        (DAY, 36 * HOUR, DAY),
        (DAY, 29.5 * HOUR, 17 * HOUR),
        (DAY, DAY, 12 * HOUR),
        (DAY, HOUR, 30 * MINUTE),
        (DAY, 15 * MINUTE, 10 * MINUTE),
        (DAY, -HOUR, 10 * MINUTE),
        (10 * MINUTE, 11 * MINUTE, 10 * MINUTE),
        (2 * MINUTE, MINUTE, 2 * MINUTE),
    ],
)
def test_entries_close_later_where_there_would_be_little_time_to_enter(lead, time_left, expected):
    start = datetime(2031, 3, 9, 20, tzinfo=ZoneInfo("America/New_York"))  # A day of 23 hours.
    moment = start.astimezone(UTC)
    assert moment - closing_time(start, lead, moment - time_left) == expected


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({"every": "week"}, [DAY, DAY]),
        ({"every": "day"}, [DAY, 12 * HOUR]),
        ({"every": "evening"}, [10 * MINUTE, 10 * MINUTE]),
        ({"every": "evening", "lead_minutes": 1440}, [DAY, 10 * MINUTE]),
        ({"every": "week", "lead_minutes": 60}, [HOUR, HOUR]),
    ],
)
def test_a_new_seasons_lead_time_suits_its_calendar(host, league, chosen, expected):
    form = {"name": "Autumn", "date": "2097-10-01", "time": "20:00", "starts_itself": "on"}
    form |= {"field_size": 4, "final_size": 2, "eater_count": 4, "points": "2-1", "contests": 2}
    form["foods"] = [cast.food(league).key]
    host.post(f"/leagues/{league.slug}/seasons/new/", form | chosen)
    assert leads(Season.objects.get()) == expected


def test_a_season_made_for_tonight_does_not_lock_at_once(league):
    season = season_of(league, 4 * HOUR + MINUTE, 7 * DAY)
    assert leads(season) == [2 * HOUR, DAY, DAY]
    assert stages_at(timezone.now(), season)[0] == "scheduled"
    assert stages_at(timezone.now() + 2 * HOUR + MINUTE, season)[0] == "locked"
    assert season.fixtures.in_order()[0].entries_close_at is None


def test_closing_times_follow_the_calendar_and_an_announced_one_stands(league, hana):
    season = season_of(league, DAY + MINUTE, DAY)
    assert leads(season) == [12 * HOUR] * 3
    with mock.patch("django.utils.timezone.now", return_value=timezone.now() + 8 * HOUR):
        cancel_contest(cast.contests_of(season)[1].pk, hana)
    assert leads(season) == [12 * HOUR, DAY]
    season.lead_minutes = 60
    change_season(season, list(season.eaters.all()), hana)
    assert leads(season) == [HOUR, HOUR]


def test_with_stables_a_lock_waits_for_the_result_before_it(league):
    season = season_of(league, HOUR, 15 * MINUTE, Draft.usual(2, 2), lead_minutes=10)
    drafting.finish(season)
    first, second, final = cast.contests_of(season)
    autoplay.set_pace(cast.lock(first).pk, "leisurely")
    cast.step(first)
    waiting = ["running", "scheduled", "scheduled"]
    assert stages_at(second.starts_at - 9 * MINUTE, season) == waiting
    autoplay.set_pace(first.pk, "")
    with mock.patch("django.utils.timezone.now", return_value=first.starts_at):
        cast.step(first)
    assert stages_at(second.starts_at - 8 * MINUTE, season) == waiting
    cast.step(first, "end")
    assert stages_at(final.starts_at - MINUTE, season) == ["finished", "locked", "scheduled"]


def test_entries_stay_open_while_the_draft_is_not_over(league):
    season = season_of(league, 3 * DAY, 7 * DAY, Draft.usual(2, 2))
    assert stages_at(season.fixtures.in_order()[0].entries_close_at, season)[0] == "scheduled"
    assert leads(season) == [12 * HOUR, DAY, DAY]


def test_the_next_season_keeps_the_lead_time(league):
    cast.simulate(last := season_of(league, DAY, 7 * DAY, lead_minutes=60))
    assert leads(NextSeason(last).start(None)) == [HOUR] * 3


def test_a_contest_that_is_locked_a_day_ahead_is_up_next_and_not_on_now(league, watcher):
    ready, following, _ = cast.contests_of(season_of(league, DAY, 7 * DAY))
    cast.lock(ready)
    exhibition = cast.locked(league)
    for url in (league.get_absolute_url(), f"/leagues/{league.slug}/contests/"):
        shown = watcher.get(url).context
        assert (list(shown["live"]), list(shown["upcoming"])[:2]) == (
            [exhibition],
            [ready, following],
        )
