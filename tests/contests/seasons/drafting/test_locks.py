"""No lock ends a draft, and no draft costs the managers their entries."""

from datetime import timedelta

import pytest

from contests.seasons import timetable
from contests.seasons.models import Fixture
from contests.seasons.stables import draft, draft_clock, managers
from tests import cast
from tests.contests.seasons.drafting.rooms import page, run_out, sign, signed, state


@pytest.fixture
def timed(wall, make_season):
    return lambda **options: make_season(
        first=wall.now + timedelta(hours=2), starts_itself=True, **options
    )


def until_it_waits(wall, contest):
    while due := Fixture.objects.get(pk=contest.pk).due_at:
        wall.now = due
        timetable.tick()
        contest.refresh_from_db()
        if contest.stage != "scheduled":
            break


def test_a_hosts_lock_is_refused_until_the_draft_is_over(host, season):
    contest = cast.contests_of(season)[0]
    for phase in ("gathering", "signing"):
        shown = host.post(f"/contests/{contest.pk}/lock/", follow=True).text
        assert "The draft is not over" in shown
        assert "cannot lock until" in shown
        assert (state(season).phase, signed(season)) == (phase, [])
        draft.start(season)
    draft.finish(season)
    assert cast.lock(contest).stage == "locked"


def test_simulating_asks_before_it_finishes_the_draft(host, season):
    calendar = f"{season.get_absolute_url()}calendar/"
    assert "Have autopilot finish the draft, and play" in host.get(calendar).text
    draft.finish(season)
    assert "finish the draft" not in host.get(calendar).text


def test_a_season_left_alone_drafts_turn_by_turn_and_then_plays(wall, watcher, league, timed):
    season = timed(clock=None)
    first, second = cast.contests_of(season)
    planned = first.starts_at
    until_it_waits(wall, first)
    assert (first.stage, state(season).phase, signed(season)) == ("scheduled", "signing", [])
    while state(season).up:
        run_out(wall, season)
    assert cast.contests_of(season)[1].starts_at == second.starts_at
    ended = wall.now
    until_it_waits(wall, first)
    assert first.stage == "locked"
    assert wall.now - ended >= timedelta(hours=6)
    assert first.starts_at > wall.now
    assert len({at.astimezone(league.zone).time() for at in (planned, first.starts_at)}) == 1
    assert f"put off <b>{first.name}" in page(watcher, season)


def test_a_draft_that_overruns_by_minutes_delays_its_contest_by_minutes(wall, timed):
    season = timed()
    first = cast.contests_of(season)[0]
    planned = first.starts_at
    until_it_waits(wall, first)
    wall.now = planned + timedelta(minutes=3)
    while state(season).up:
        sign(season)
    until_it_waits(wall, first)
    assert (first.stage, first.starts_at - planned) == ("locked", timedelta(minutes=25))
    assert wall.now - planned >= timedelta(minutes=13)


def test_a_waiting_contest_overrides_neither_a_set_start_nor_a_pause(wall, hana, timed):
    season = timed()
    first, second = cast.contests_of(season)
    draft_clock.set_timing(season, {"starts_at": wall.now + timedelta(days=2)}, hana)
    until_it_waits(wall, first)
    assert state(season).phase == "gathering"
    run_out(wall, season)
    draft_clock.set_paused(season, hana, paused=True)
    until_it_waits(wall, second)
    assert (state(season).is_paused, signed(season)) == (True, [])
    draft.finish(season)
    first, second = cast.contests_of(season)
    assert wall.now < first.starts_at < second.starts_at
    assert not season.fixtures.filter(due_at=None).exists()


def test_a_season_with_no_manager_starts_on_time(wall, timed):
    season = timed(for_everyone=False)
    managers.name_stable(season, "Tin", None)
    first = cast.contests_of(season)[0]
    planned = first.starts_at
    until_it_waits(wall, first)
    assert (first.stage, first.starts_at, len(signed(season))) == ("locked", planned, 2)
