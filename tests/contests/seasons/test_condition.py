import random
from collections import Counter

import pytest
from django.utils.html import escape

from charts.pieces.shifting import shifted
from contests.seasons.stables import draft, entries, managers
from contests.seasons.stables.condition import conditions
from contests.seasons.stables.drift import drifted
from contests.seasons.stables.models import Draft, SecretEntry
from contests.seasons.stables.planner import Planner
from roster.eaters.editing import save_eater
from tests import cast
from tests.access.pages import Page


@pytest.fixture
def stable(league, max_):
    season = cast.season(league, ["Hot Dogs"] * 4, draft=Draft.usual(4))
    managers.name_stable(season, "Max’s", max_)
    draft.finish(season)
    return season.stables.get()


def play_one(season):
    return cast.step(cast.lock(season.fixtures.unplayed().in_order().first().contest), "end")


def test_condition_stays_within_two_grades_and_favours_neither_way():
    chance, seen, grades = random.Random(1), Counter(), 0
    for _ in range(20_000):
        seen[grades := drifted(grades, chance)] += 1
    assert sorted(seen) == [-2, -1, 0, 1, 2]
    assert abs(sum(grades * count for grades, count in seen.items())) < 0.1 * seen.total()


def test_the_lock_freezes_each_rating_as_condition_has_shifted_it(league, stable):
    season, food = stable.season, cast.food(league)
    play_one(season), play_one(season)
    now, field = conditions(season), play_one(season).field
    assert [e.rating for e in field] == [
        str(shifted(e.eater.rating(food), now.get(e.eater_id, 0))) for e in field
    ]
    assert any(entry.rating != str(entry.eater.rating(food)) for entry in field)


def test_everyone_sees_the_news_and_the_totals_that_it_changes(watcher, league, stable):
    season, eater = stable.season, stable.holdings.first().eater

    def expected():
        return Planner(stable).rows(None, None)[0].options[0].rated.expected.total

    before = expected()
    season.condition_news.create(
        after=season.fixtures.first(), eater=eater, grades=-2, line="is poorly."
    )
    assert expected() < before
    for url in (stable.get_absolute_url(), f"{season.get_absolute_url()}stables/"):
        assert "is poorly." in watcher.get(url).text


def test_a_host_can_turn_condition_off(host, league, stable):
    season = stable.season
    play_one(season)
    assert conditions(season)
    url = f"{season.get_absolute_url()}edit/"
    form = next(f for _, f, _ in Page(url, host.get(url).text).posts() if "field_size" in f)
    del form["has_condition"]
    host.post(url, form)
    assert all(e.rating == str(e.eater.rating(cast.food(league))) for e in play_one(season).field)
    assert not conditions(season)


def test_the_planner_suggests_only_when_asked_and_saves_nothing(member, stable):
    url, first = stable.get_absolute_url(), cast.contests_of(stable.season)[0]
    weakest = stable.holdings.last().eater_id

    def chosen(response):
        return [o.eater.pk for row in response.context["rows"] for o in row.options if o.chosen]

    assert chosen(member.get(url)) == []
    suggested = chosen(member.post(url, {"suggest": 1, f"contest-{first.pk}": weakest}))
    assert (len(suggested), suggested[0]) == (4, weakest)
    assert not SecretEntry.objects.exists()


@pytest.mark.parametrize(
    "why", ["has retired", "has no rating for Hot Dogs", "has left your stable"]
)
def test_a_manager_alone_is_told_of_a_lapsed_entry_and_can_mend_it(
    member, host, league, max_, stable, why
):
    gone, other, *_ = (holding.eater for holding in stable.holdings.all())
    contest = cast.contests_of(stable.season)[1]
    entries.enter(stable.season, stable.pk, max_, {contest.pk: gone.pk})
    if "left" in why:
        stable.holdings.filter(eater=gone).delete()
    else:
        change = {"retired": "yes"} if "retired" in why else {cast.food(league).key: ""}
        save_eater(league, gone.pk, gone.values(), change, max_)
    told = escape(f"has lapsed. {gone.name} {why}.")
    for url in (league.get_absolute_url(), stable.get_absolute_url()):
        assert (told in member.get(url).text, "lapsed" in host.get(url).text) == (True, False)
    member.post(stable.get_absolute_url(), {f"contest-{contest.pk}": other.pk})
    assert "lapsed" not in member.get(league.get_absolute_url()).text
