from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.utils.html import escape

from contests.seasons import planning
from contests.seasons.standings import standings
from tests import cast
from tests.access.pages import Page


@pytest.fixture
def season(league):
    return cast.season(league)


@pytest.fixture
def final(season):
    """Still to lock, with the rest of the season played."""
    *regular, final = cast.contests_of(season)
    for contest in regular:
        cast.step(cast.lock(contest), "end")
    return final


def leader(season):
    return season.league.eaters.get(pk=standings(season).rows[0].key)


def form_at(client, url):
    return next(f for _, f, _ in Page(url, client.get(url).text).posts() if "date" in f)


def test_by_default_every_eater_of_a_season_can_enter_its_final(host, league):
    for eater in league.eaters.order_by("key")[:30]:
        eater.assign({cast.food(league).key: ""}).save()
    url = f"/leagues/{league.slug}/seasons/new/"
    host.post(url, form_at(host, url))
    season = league.seasons.get()
    food = cast.contests_of(season)[-1].food_name
    assert food != "Hot Dogs"
    assert set(season.eaters.all()) <= set(league.eaters.rated_for(cast.food(league, food)))


def test_a_leader_who_cannot_enter_is_named_before_the_lock_and_after(host, league, season, final):
    (eater := leader(season)).assign({cast.food(league).key: ""}).save()
    why = escape(f"{eater.name} has no rating for Hot Dogs.")
    pages = [league, season, final]
    assert [why in host.get(each.get_absolute_url()).text for each in pages] == [True] * 3
    cast.lock(final)
    eater.assign({cast.food(league).key: "A"}).save()
    assert [why in host.get(each.get_absolute_url()).text for each in pages] == [False, True, True]


def test_nobody_is_named_who_would_have_missed_the_final_anyway(host, league, season, final):
    last = league.eaters.get(pk=standings(season).rows[-1].key)
    last.assign({cast.food(league).key: ""}).save()
    assert "left out" not in host.get(season.get_absolute_url()).text


def test_a_dropped_eater_keeps_their_points_and_loses_their_seat(watcher, hana, season, final):
    eater = leader(season)
    planning.change_season(season, list(season.eaters.exclude(pk=eater.pk)), hana)
    assert eater.pk not in [entry.eater_id for entry in cast.lock(final).field]
    assert leader(season) == eater
    assert "was dropped from the season" in watcher.get(final.get_absolute_url()).text


def test_an_eater_who_is_dropped_and_added_again_sits_the_final(hana, season, final):
    eater, everyone = leader(season), list(season.eaters.all())
    planning.change_season(season, [each for each in everyone if each != eater], hana)
    planning.change_season(season, everyone, hana)
    assert eater.pk in [entry.eater_id for entry in cast.lock(final).field]


def test_the_upgrade_finds_dropped_eaters_in_the_history(hana, season):
    gone, back, *rest = season.eaters.all()
    planning.change_season(season, rest, hana)
    planning.change_season(season, [back, *rest], hana)
    season.dropped.clear()
    with connection.cursor() as cursor:
        cursor.execute(import_module("contests.seasons.migrations.0003_dropped_eaters").DROPPED)
    assert list(season.dropped.all()) == [gone]


def test_a_contest_cannot_be_moved_past_the_final(host, season):
    first, *_, final = cast.contests_of(season)
    url = f"/contests/{first.pk}/edit/"
    late = {"do": "save", "date": final.date + timedelta(days=1)}
    assert "The final comes last" in host.post(url, form_at(host, url) | late).text
    assert cast.contests_of(season)[0].starts_at == first.starts_at


def test_added_contests_are_offered_times_between_the_last_one_and_the_final(host, season):
    url = f"{season.get_absolute_url()}add/"
    for _ in range(4):
        before = cast.contests_of(season)
        host.post(url, form_at(host, url) | {"do": "save"})
        *same, added, final = cast.contests_of(season)
        assert [*same, final] == before
        assert same[-1].starts_at < added.starts_at < final.starts_at


def test_voiding_a_final_puts_another_on_the_calendar_once(host, league, season, final):
    cast.step(cast.lock(final), "end")
    url = f"/contests/{final.pk}/void/"
    assert "leader becomes champion" in host.get(url).text
    for _ in range(2):
        host.post(url, {"reason": "Rain", "replay_final": "on"})
    assert list(season.champions.all()) == []
    again = season.fixtures.get(is_final=True).contest
    assert (again.name, again.food_id, again.stage) == (final.name, final.food_id, "scheduled")
    winner = cast.step(cast.lock(again), "end").entries.get(place=1)
    assert [each.eater_id for each in season.champions.all()] == [winner.eater_id]


def test_a_leader_crowned_by_a_void_is_announced_and_the_final_can_still_be_played(
    host, league, season, final
):
    cast.step(cast.lock(final), "end")
    host.post(f"/contests/{final.pk}/void/", {"reason": "Rain"})
    page = host.get(season.get_absolute_url()).text
    assert "whose final was voided" in page
    assert "Play the final again" in page
    url = f"{season.get_absolute_url()}add/"
    host.post(url, form_at(host, url) | {"do": "save"})
    assert season.fixtures.get(is_final=True).contest.stage == "scheduled"
    assert list(season.champions.all()) == list(season.awards.all()) == []
