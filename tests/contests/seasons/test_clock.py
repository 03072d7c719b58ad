from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from contests import autoplay
from contests.engine import record
from contests.exports import record as record_of
from contests.models import Contest, Draw
from contests.pacing import next_step_and_pause
from contests.seasons import timetable
from contests.seasons.models import Fixture
from roster.eaters.editing import save_eater
from roster.leagues.settings import change_settings
from tests import cast
from tests.rig.server import Server, wait_for


def fall_due(model, **which):
    model.objects.filter(due_at__isnull=False, **which).update(due_at=timezone.now())


def stage(contest):
    contest.refresh_from_db()
    return contest.stage, contest.pace


def season_starting_in(league, minutes):
    first = timezone.now() + timedelta(minutes=minutes)
    return cast.contests_of(cast.season(league, first=first, starts_itself=True, lead_minutes=10))


def test_a_contest_locks_ten_minutes_early_and_starts_on_time(league):
    first, *_ = season_starting_in(league, 11)
    assert timetable.tick() == first.starts_at - timedelta(minutes=10)
    assert stage(first) == ("scheduled", "")
    fall_due(Fixture, pk=first.pk)
    assert timetable.tick() == first.starts_at
    assert stage(first) == ("locked", "")
    fall_due(Fixture, pk=first.pk)
    timetable.tick()
    assert stage(first) == ("locked", league.pace)


def test_a_contest_locked_late_by_hand_leaves_time_for_picks(league):
    cast.lock(first := season_starting_in(league, -5)[0])
    timetable.tick()
    assert stage(first) == ("locked", "")


def test_overdue_contests_play_one_at_a_time_and_the_final_last(league):
    contests = season_starting_in(league, -100_000)
    for _ in range(2):
        fall_due(Fixture)
        for _ in contests:
            timetable.tick()
    assert [stage(contest) for contest in contests] == [
        ("locked", "lively"),
        ("locked", ""),
        ("locked", ""),
        ("scheduled", ""),
    ]


def test_a_contest_that_cannot_lock_tells_the_host_why(league, host):
    first, *_ = season_starting_in(league, 5)
    league.eaters.update(retired=True)
    timetable.tick()
    assert f"{first.name} could not start" in host.get(league.get_absolute_url()).text


def test_autoplay_plays_to_the_end_and_a_pause_stops_it(host, member, contest):
    url = f"/contests/{contest.pk}/pace/"
    assert member.post(url, {"pace": "quick"}).status_code == 403
    host.post(url, {"pace": "quick"})
    host.post(url, {"pace": ""})
    assert autoplay.tick() is None
    host.post(url, {"pace": "quick"})
    while autoplay.tick():
        fall_due(Contest)
    assert stage(contest) == ("finished", "")
    assert record.replay(record_of(contest)).verified


@pytest.mark.parametrize(("late", "made_up"), [(0.5, True), (60, False)])
def test_a_short_delay_is_made_up_and_a_long_one_brings_no_rush(contest, late, made_up):
    autoplay.set_pace(contest.pk, "leisurely")
    Contest.objects.update(due_at=(due := timezone.now() - timedelta(seconds=late)))
    with mock.patch("django.utils.timezone.now", return_value=due + timedelta(seconds=late)):
        following = autoplay.tick()
    contest.refresh_from_db()
    _, pause = next_step_and_pause(contest.game(), "leisurely")
    assert following == (due if made_up else contest.draws.get().at) + pause


def test_a_delay_of_a_whole_beat_takes_only_half_off_the_next(contest):
    autoplay.set_pace(contest.pk, "leisurely")
    Contest.objects.update(due_at=timezone.now() - timedelta(seconds=2.4))
    following = autoplay.tick()
    contest.refresh_from_db()
    _, pause = next_step_and_pause(contest.game(), "leisurely")
    assert following == contest.draws.get().at + pause / 2


def test_a_contest_that_fails_does_not_stop_the_others(league, contest, caplog):
    sound = cast.locked(league)
    for each in (contest, sound):
        autoplay.set_pace(each.pk, "quick")
        fall_due(Contest, pk=each.pk)
    contest.entries.update(rating="??")
    autoplay.tick(), autoplay.tick()
    assert set(Draw.objects.values_list("contest", flat=True)) == {sound.pk}
    assert "Boardwalk Classic> failed" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_two_processes_and_a_restart_lose_and_double_no_card(league):
    contest = cast.locked(league, "Cannoli", size=4)
    autoplay.set_pace(contest.pk, "quick")

    def hurried_to(count):
        fall_due(Contest)
        autoplay.wake_clock(Contest)
        return Draw.objects.count() >= count or stage(contest)[0] == "finished"

    with Server.on_test_database("--workers", "2") as server:
        wait_for(lambda: hurried_to(10), "the first cards")
        server.restart()
        wait_for(lambda: hurried_to(1000), "the end")
    assert record.replay(record_of(Contest.objects.get())).verified
    assert Draw.objects.count() == contest.draw_count


@pytest.mark.parametrize(("minutes", "then"), [(5, "locked"), (-5, "scheduled")])
def test_a_cured_contest_locks_or_if_late_waits_for_a_host(league, host, hana, minutes, then):
    first, *_ = season_starting_in(league, minutes)
    league.eaters.update(retired=True)
    timetable.tick()
    for eater in league.eaters.rated_for(cast.food(league))[:2]:
        assert "could not start" in host.get(league.get_absolute_url()).text
        save_eater(league, eater.pk, eater.values(), {"retired": ""}, hana)
        timetable.tick()
    home = host.get(league.get_absolute_url()).text
    assert "could not start" not in home
    assert (stage(first)[0], "is due, and waits" in home) == (then, minutes < 0)


def test_a_new_time_zone_keeps_each_time_of_day_unless_that_has_passed(league, hana):
    soon, *later = season_starting_in(league, 60)
    (said,) = change_settings(league, {"time_zone": "Asia/Tokyo"}, hana)
    assert "3 contests keep their time of day" in said
    assert f"{soon.name} would have started at once" in said
    expected = [soon.starts_at, *(each.starts_at - timedelta(hours=9) for each in later)]
    fixtures = Fixture.objects.in_order()
    assert [fixture.contest.starts_at for fixture in fixtures] == expected
    assert [fixture.due_at + timedelta(minutes=10) for fixture in fixtures] == expected
