from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from contests.league.glances import glances
from contests.seasons.actions import void_contest
from contests.seasons.standings import standings
from roster.leagues.founding import DEMO, found_league
from roster.models import League, Visibility
from tests import cast


def glance(league):
    return glances([league], hidden=())[0]


def test_a_tile_follows_a_season_from_its_first_contest_to_its_champion(league, hana):
    season = cast.season(league)
    first, second, third, _ = cast.contests_of(season)
    assert (glance(league).next, glance(league).on, glance(league).lead) == (first, None, None)

    cast.step(cast.lock(first), "end")
    cast.step(cast.lock(second), "turn")
    now = glance(league)
    assert (now.last, now.on, now.next) == (first, second, third)
    assert (now.lead.names, now.lead.points) == ([first.entries.get(place=1).name], "10")

    cast.step(second, "end")
    assert glance(league).lead.points == standings(season).leaders[0].points_text
    void_contest(first.pk, reason="Rain", by=hana)
    assert glance(league).lead.names == [second.entries.get(place=1).name]

    cast.simulate(season)
    assert glance(league).lead.names == [str(season.champions.get())]
    hana.veils_results = False
    hana.save()
    assert "Champion" in cast.signed_in(hana).get("/").text


def test_a_tile_hides_the_leader_from_someone_who_missed_the_contest(league, member):
    contest = cast.step(cast.lock(cast.contests_of(cast.season(league))[0]), "minute")
    cast.step(contest, "end")
    page = member.get("/").text
    tile = page[page.index("My leagues") : page.index('class="front-door"')]
    assert "Hidden until you have caught up" in tile
    assert escape(contest.entries.get(place=1).name) not in tile


def test_more_leagues_cost_the_front_page_no_more_queries(db):
    def queries_with_another_league():
        league = found_league("Public", None)
        cast.step(cast.lock(cast.contests_of(cast.season(league))[0]), "end")
        League.objects.update(visibility=Visibility.PUBLIC)
        Client().get("/")
        with CaptureQueriesContext(connection) as queries:
            assert Client().get("/").text.count("<dt>Leader") == League.objects.count()
        return len(queries)

    assert len({queries_with_another_league() for _ in range(3)}) == 1


def test_the_demo_offers_a_past_contest_unless_one_is_live(hana, league, host):
    demo = found_league("Demo", hana, slug=DEMO)
    played = [cast.step(cast.locked(each), "end") for each in (demo, league)]
    watch = [f"/contests/{contest.pk}/replay/?play" for contest in played]
    assert watch[0] in host.get(demo.get_absolute_url()).text
    assert watch[1] not in host.get(league.get_absolute_url()).text
    cast.step(cast.locked(demo))
    assert watch[0] not in host.get(demo.get_absolute_url()).text
