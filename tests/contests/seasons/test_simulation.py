import pytest
from django.utils import timezone

from contests.league import archiving
from contests.models import Contest, Draw
from contests.seasons import simulation
from contests.seasons.models import Simulation
from roster.models import User
from tests import cast
from tests.rig.server import Server, wait_for


@pytest.fixture
def season(league):
    return cast.season(league)


def tick():
    Simulation.objects.running().update(due_at=timezone.now())
    return simulation.tick()


def test_a_simulation_plays_a_contest_at_a_time_and_shows_its_progress(host, member, season):
    url = season.get_absolute_url()
    cast.step(cast.lock(cast.contests_of(season)[0]), "minute")
    User.objects.update(veils_results=False)  # That contest began live, so it could be missed.
    assert member.post(f"{url}simulate/").status_code == 403
    for played in range(4):
        host.post(f"{url}simulate/")  # Pressing it again changes nothing.
        assert Contest.objects.finished().count() == played
        assert f"{played} of 4 contests played" in member.get(url).text
        due = tick()
    assert due is None
    assert member.get(f"{url}simulate/progress/", headers=cast.HTMX)["HX-Refresh"] == "true"
    assert member.get(url).text.count("began simulating") == 1
    contests = cast.contests_of(season)
    assert all(contest.game().finished for contest in contests)
    assert Draw.objects.count() == sum(contest.draw_count for contest in contests)


def test_a_simulation_that_fails_keeps_what_it_played_and_can_go_on(host, league, hana, season):
    simulation.start_simulating(season, hana)
    tick()
    league.eaters.update(retired=True)
    assert tick() is None
    second = cast.contests_of(season)[1]
    assert f"{second.name} could not be played" in host.get(season.get_absolute_url()).text
    assert (Contest.objects.finished().count(), second.stage) == (1, "scheduled")
    league.eaters.update(retired=False)
    simulation.start_simulating(season, hana)
    while tick():
        pass
    assert season.champions.exists()


@pytest.mark.parametrize("how", ["stop", "archive"])
def test_a_simulation_ends_when_it_is_stopped_or_its_league_archived(host, hana, season, how):
    simulation.start_simulating(season, hana)
    tick()
    if how == "stop":
        host.post(f"{season.get_absolute_url()}stop/")
    else:
        archiving.archive(season.league, hana)
    assert tick() is None
    assert Contest.objects.finished().count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_simulation_outlives_its_server(league, hana):
    season = cast.season(league, ["Hot Dogs"] * 30)
    with Server.on_test_database() as server:
        simulation.start_simulating(season, hana)
        wait_for(Contest.objects.finished().exists, "the first contest")
        server.kill()
        assert Simulation.objects.exists()
        server.start()
        wait_for(season.champions.exists, "the champion")
    assert Draw.objects.count() == sum(c.draw_count for c in Contest.objects.finished())
    assert Contest.objects.finished().count() == 31
