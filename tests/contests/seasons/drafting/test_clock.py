import re
from datetime import time, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from icalendar import Calendar

from contests.league import archiving
from contests.seasons.actions import cancel_contest
from contests.seasons.next_season import NextSeason
from contests.seasons.stables import draft, draft_clock
from contests.seasons.stables.models import Draft
from roster.leagues.settings import change_settings
from tests import cast
from tests.contests.seasons.drafting.rooms import (
    free,
    manager_up,
    page,
    press,
    queue,
    run_out,
    sign,
    signed,
    state,
)

CLOCK = timedelta(minutes=5)


def timing_form(client, season):
    form = client.get(f"{season.get_absolute_url()}draft/timing/").context["form"]
    return {field.name: field.value() or "" for field in form}


def in_the_feed(client, league):
    feed = Calendar.from_ical(client.get(f"/leagues/{league.slug}/calendar.ics").content)
    return [event for event in feed.events if event["summary"] == "Spring draft"]


def test_a_set_start_is_in_the_feed_and_opens_the_draft_on_time(wall, host, league, season, calls):
    assert in_the_feed(host, league) == []
    for hours in (2, 3):
        start = wall.now + timedelta(hours=hours)
        typed = {"starts_at": f"{start.astimezone(league.zone):%Y-%m-%dT%H:%M}"}
        press(host, season, "timing", **timing_form(host, season) | typed)
        [event] = in_the_feed(host, league)
        assert (event.start, event["sequence"]) == (start, hours - 1)
    assert (draft_clock.tick(), state(season).phase) == (start, "gathering")
    run_out(wall, season)
    assert calls == [(season.stables.first(), start + CLOCK, state(season).turn)]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"starts_at": "2001-01-01T20:00"}, "That time has passed"),
        ({"starts_at": "0001-01-01T00:00"}, "That time has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "within a year"),
        ({"clock": "0:00:01"}, "Select a valid choice"),
        ({"night_from": "08:00:00", "night_until": "08:00:00"}, "Choose another hour"),
    ],
)
def test_a_timing_that_cannot_work_is_refused(host, season, typed, why):
    assert why in press(host, season, "timing", **timing_form(host, season) | typed)
    assert (state(season).turn, state(season).due_at) == (0, None)


def test_a_timing_form_left_open_changes_only_what_was_typed(wall, host, hana, season):
    old = timing_form(host, season)
    draft_clock.set_timing(season, {"night_from": time(1), "night_until": time(8)}, hana)
    draft.start(season)
    wall.wait(minutes=4)
    assert "changed the timing" in press(host, season, "timing", **old | {"clock": "0:01:00"})
    assert state(season).night_from == time(1)
    assert state(season).due_at == wall.now + timedelta(minutes=1)


def test_the_clock_signs_from_the_queue_and_then_as_autopilot_would(wall, under_way):
    season = under_way
    first, second, third = (stable.manager.user for stable in season.stables.all())
    taken, wanted, *_ = free(season)
    queue(season, second, [taken, wanted])
    sign(season, taken)
    wall.wait(minutes=4, seconds=59)
    draft_clock.tick()
    assert signed(season) == [taken]
    run_out(wall, season)
    assert (signed(season), manager_up(season)) == ([taken, wanted], third)
    best = cast.signed_in(first).get(f"{season.get_absolute_url()}draft/").context["room"].pool
    run_out(wall, season)
    assert signed(season)[2] == best.rows[0].eater.pk
    for _ in range(3):
        run_out(wall, season)
    assert (state(season).phase, draft_clock.tick()) == ("done", None)
    assert page(cast.signed_in(first), season).count("out of time") == 5


def test_a_turn_that_reaches_the_night_ends_in_the_morning(wall, league, hana, season):
    hour = wall.now.astimezone(league.zone).hour
    draft_clock.set_timing(season, {"night_from": time(hour), "night_until": time(hour + 2)}, hana)
    draft.start(season)
    assert state(season).due_at == wall.now + timedelta(hours=2) + CLOCK


def test_a_turn_that_ran_out_with_the_site_down_is_given_again_once(wall, watcher, under_way):
    season, up = under_way, state(under_way).up
    wall.wait(days=3)
    assert draft_clock.tick() == wall.now + timedelta(hours=1)
    assert (signed(season), state(season).up) == ([], up)
    assert f"was down, so gave more time to <b>{up.name}" in page(watcher, season)
    wall.wait(days=3)
    for _ in range(3):
        assert draft_clock.tick() == wall.now + CLOCK
    assert len(signed(season)) == 1


def test_a_start_missed_with_the_site_down_leaves_time_to_come_back(wall, hana, season):
    draft_clock.set_timing(season, {"starts_at": wall.now + CLOCK}, hana)
    wall.wait(minutes=35)
    assert draft_clock.tick() == wall.now + timedelta(minutes=30)
    assert (state(season).phase, signed(season)) == ("signing", [])


def test_a_pause_stops_the_clock_and_the_managers(wall, host, member, hana, under_way, calls):
    season = under_way
    while manager_up(season) == hana:
        sign(season)
    up, turn, made = state(season).up, state(season).turn, signed(season)
    assert draft.turn_is_open(up.pk, turn)
    for _ in range(2):
        shown = press(host, season, "pause")
    assert shown.count("Hana paused") == 1
    wall.wait(days=1)
    assert draft_clock.tick() is None
    assert not draft.turn_is_open(up.pk, turn)
    manager = cast.signed_in(up.manager.user)
    assert "so nobody was signed" in press(manager, season, "sign", seen=state(season).turn)
    press(host, season, "pause", resume="on")
    assert signed(season) == made
    assert calls[-1] == (up, wall.now + CLOCK, state(season).turn)


def test_an_archived_league_drafts_nothing_until_it_is_brought_back(wall, league, hana, under_way):
    archiving.archive(league, hana)
    wall.wait(days=9)
    assert draft_clock.tick() is None
    archiving.bring_back(league, hana)
    assert (draft_clock.tick(), signed(under_way)) == (wall.now + CLOCK, [])


def test_the_clock_stops_when_the_season_has_no_contest_left(hana, under_way):
    for contest in cast.contests_of(under_way):
        cancel_contest(contest.pk, hana)
    assert draft_clock.tick() is None


def test_a_set_start_keeps_its_time_of_day_in_a_new_zone(wall, league, hana, season):
    start = (wall.now + timedelta(days=2)).astimezone(league.zone)
    draft_clock.set_timing(season, {"starts_at": start}, hana)
    change_settings(league, {"time_zone": "Asia/Tokyo"}, hana)
    league.refresh_from_db()
    assert draft_clock.tick() == start.replace(tzinfo=league.zone) != start


def test_the_next_season_keeps_the_clock(under_way):
    cast.simulate(under_way)
    assert NextSeason(under_way).start(None).draft.clock == CLOCK


def test_a_draft_stored_under_way_goes_on_with_the_same_stable_up(make_season):
    draft.start(season := make_season(clock=None))
    for _ in range(4):
        sign(season)
    before = state(season)
    Draft.objects.update(up=None, turn=0)
    stored = import_module("contests.seasons.stables.migrations.0009_stored_drafts")
    stored.note_turns(apps, None)
    assert (state(season).up, state(season).turn, draft_clock.tick()) == (before.up, 4, None)
    for _ in range(2):
        sign(season)
    assert state(season).phase == "done"


def test_the_nights_hours_are_moments_that_a_browser_shows_in_its_own_zone(watcher, hana, season):
    draft_clock.set_timing(season, {"night_from": time(23), "night_until": time(8)}, hana)
    hours = re.search(r"stops each day from <time (.*?) to <time (.*?)>", page(watcher, season))
    assert "T23:00:00" in hours[1]
    assert "T08:00:00" in hours[2]
