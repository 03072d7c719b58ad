from datetime import timedelta

import pytest
from django.utils import timezone

from contests.seasons.models import Season
from tests import cast
from tests.access.pages import Page


@pytest.fixture
def season(league):
    return cast.season(league, first=timezone.now() - timedelta(days=8))


def form_on(response):
    return next(f for _, f, _ in Page("/", response.text).posts() if "field_size" in f)


@pytest.fixture
def opened(host, season):
    """Saves changes to the set-up form as it was when the test began."""
    url = f"{season.get_absolute_url()}edit/"
    form = form_on(host.get(url))
    return lambda **changes: host.post(url, form | changes)


def test_the_points_can_change_until_a_contest_has_counted(opened):
    opened(points="3-2-1")
    assert Season.objects.get().points == [3, 2, 1]


def test_the_points_are_fixed_once_a_contest_has_counted(season, opened):
    cast.step(cast.lock(cast.contests_of(season)[0]), "end")
    late = opened(points="9-1", name="Summer")
    assert "the points stay 10-8-6-5-4-3-2-1" in late.text
    assert form_on(late)["name"] == ["Summer"]
    assert Season.objects.get().points == [10, 8, 6, 5, 4, 3, 2, 1]


def test_two_hosts_who_change_different_things_keep_both(league, season, opened):
    gone, *kept = season.eaters.all()
    newcomer = league.eaters.exclude(seasons=season).first()
    opened(name="Summer", eaters=[eater.pk for eater in kept])
    opened(field_size=8, add=newcomer.name)
    season.refresh_from_db()
    assert (season.name, season.field_size) == ("Summer", 8)
    assert set(season.eaters.all()) == {*kept, newcomer} - {gone}


def test_the_second_host_to_change_one_thing_is_told_and_keeps_their_typing(host, season, opened):
    opened(name="Summer")
    refusal = opened(name="Autumn")
    assert "just made this “Summer”" in refusal.text
    assert Season.objects.get().name == "Summer"
    host.post(f"{season.get_absolute_url()}edit/", form_on(refusal))
    assert (Season.objects.get().name, season.eaters.count() >= 16) == ("Autumn", True)


def test_switching_the_clock_on_leaves_overdue_contests_to_a_host(host, league, season, opened):
    opened(starts_itself="on")
    assert [bool(f.due_at) for f in season.fixtures.in_order()] == [False, False, True, True]
    assert "is due, and waits for a host" in host.get(league.get_absolute_url()).text


def test_a_locked_contest_that_missed_its_start_is_pointed_out(host, league, season, opened):
    first, second, *_ = cast.contests_of(season)
    cast.step(cast.lock(second), "end")
    cast.lock(first)
    opened(starts_itself="on")
    assert f"{first.name} is due, and waits" in host.get(league.get_absolute_url()).text
    assert "Due, and waiting" in host.get(f"{season.get_absolute_url()}calendar/").text


def test_a_clash_gives_the_points_as_a_host_would_type_them(opened):
    opened(points="3-2-1")
    assert "just made this “3-2-1”" in opened(points="9-1").text


def test_a_final_named_after_its_season_follows_a_rename(season, opened):
    opened(name="Winter")
    assert cast.contests_of(season)[-1].name == "Winter Final"
