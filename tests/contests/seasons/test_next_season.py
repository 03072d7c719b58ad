from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from charts.editor import editing
from contests.models import Contest
from contests.seasons.actions import void_contest
from contests.seasons.calendar import fresh_calendar
from contests.seasons.next_season import NextSeason
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft, LeagueStable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import best_signing
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from roster.leagues import members
from roster.leagues.settings import change_settings
from tests import cast
from tests.access.pages import Page


@pytest.fixture
def first(league, hana, ada, max_):
    """Played to its end by three stables, in a league whose eaters stay as they are."""
    change_settings(league, {"has_off_season": False}, hana)
    season = cast.season(league, draft=Draft.usual(3), name="Season 9")
    season.fixtures.filter(pk=cast.contests_of(season)[1].pk).update(is_major=True)
    for name, user in (("Ada’s", ada), ("Max’s", max_), ("Robots", None)):
        managers.name_stable(season, name, user)
    cast.simulate(season)
    return season


@pytest.fixture
def second(first, hana):
    return NextSeason(first).start(hana)


def events(season):
    return [
        (f.series, f.contest.food_id, f.is_major, f.is_final) for f in season.fixtures.in_order()
    ]


def held(stable):
    return set(stable.holdings.values_list("eater", flat=True))


def test_one_button_carries_over_the_calendar_and_the_stables_once(host, league, first):
    assert "Start next season" in host.get(league.get_absolute_url()).text
    for page in ("one", "another"):
        host.post(f"{first.get_absolute_url()}next/", {"as_before": 1, "csrfmiddlewaretoken": page})
    second = league.seasons.exclude(pk=first.pk).get()
    assert "Start next season" not in host.get(first.get_absolute_url()).text
    assert events(second) == events(first)
    old, new = cast.contests_of(first), cast.contests_of(second)
    assert [c.name for c in new] == [*(c.name for c in old[:-1]), "Season 10 Final"]
    assert timezone.now() + timedelta(days=1) < new[0].starts_at
    assert {
        (b.starts_at - a.starts_at) % timedelta(weeks=1) for a, b in zip(old, new, strict=True)
    } == {timedelta()}
    shown = [
        {(s.league_stable_id, s.name, s.manager_id) for s in each.stables.all()}
        for each in (first, second)
    ]
    assert shown[0] == shown[1]


def test_its_settings_open_on_what_the_button_would_do(host, league, first):
    url = f"{first.get_absolute_url()}next/"
    form = next(f for _, f, _ in Page(url, host.get(url).text).posts() if "date" in f)
    assert (form["name"], form["keeps"]) == (["Season 10"], ["1"])
    assert "can keep 3 at most" in host.post(url, form | {"keeps": 4}).text
    del form["has_condition"]
    host.post(url, form | {"name": "Winter", "date": "2099-01-01", "keeps": 2})
    second = league.seasons.get(name="Winter")
    assert (second.draft.keeps, second.draft.has_condition) == (2, False)
    assert [str(c.date) for c in cast.contests_of(second)[:2]] == ["2099-01-01", "2099-01-08"]


def test_a_final_played_twice_and_a_retired_food_do_not_come_again(host, league, hana, first):
    void_contest(cast.contests_of(first)[-1].pk, reason="Rain", by=hana, replay_final=True)
    cast.simulate(first)
    ribs = Contest.objects.get(food_name="Ribs")
    with editing(league.box, None) as editor:
        editor.put_food(ribs.food, {"retired": "yes"}, None)
    page = host.post(f"{first.get_absolute_url()}next/", {"as_before": 1}, follow=True).text
    assert f"has no field: {ribs.name}" in page
    foods = [contest.food_name for contest in cast.contests_of(league.seasons.current())]
    assert foods == ["Hot Dogs", "Gyoza", "Hot Dogs"]


def test_the_draft_runs_worst_first_after_the_keepers(first, second, ada, max_):
    choice = first.stables.get(name="Max’s").signings.last().eater_id
    draft.choose_keepers(second, max_, [choice])
    draft.choose_keepers(second, ada, [])
    draft.finish(second)
    places = dict(first.stables.values_list("name", "place"))
    order = [places[stable.name] for stable in second.stables.all()]
    assert order == sorted(order, reverse=True)
    kept = {s.stable.name: s.eater_id for s in second.signings.filter(is_keeper=True)}
    assert kept.keys() == {"Max’s", "Robots"}
    assert kept["Max’s"] == choice
    assert kept["Robots"] in held(first.stables.get(name="Robots"))
    assert second.signings.filter(is_keeper=False).first().stable == second.stables.first()
    assert {len(held(stable)) for stable in second.stables.all()} == {4}


def test_a_lowered_limit_asks_again_and_otherwise_keeps_the_best_of_those_chosen(
    member, second, max_
):
    def offered():
        return member.get(f"{second.get_absolute_url()}draft/").context["room"].keepers

    def asked():
        return [each.text for each in cast.reminders_of(max_) if "from last season" in each.text]

    _, *others = best_first = [eater.pk for eater, _, _ in offered()]
    assert others[0] != min(others), "the order of ids would give the same answer"
    Draft.objects.filter(season=second).update(keeps=3)
    draft.choose_keepers(second, max_, sorted(others))
    assert asked() == []
    Draft.objects.filter(season=second).update(keeps=1)
    assert asked() == ["Max’s can now keep only 1 from last season."]
    assert [eater.pk for eater, is_kept, _ in offered() if is_kept] == [best_first[1]]
    draft.start(second)
    assert second.signings.get(stable__name="Max’s", is_keeper=True).eater_id == best_first[1]


def test_a_manager_keeps_only_their_own_and_only_so_many(member, first, second):
    mine, theirs = (sorted(held(first.stables.get(name=name))) for name in ("Max’s", "Ada’s"))
    url = f"{second.get_absolute_url()}draft/keep/"
    assert "can keep 1 at most" in member.post(url, {"keep": mine[:2]}, follow=True).text
    assert "can no longer be kept" in member.post(url, {"keep": theirs[0]}, follow=True).text
    draft.start(second)
    assert "keepers are set" in member.post(url, {"keep": mine[0]}, follow=True).text
    assert second.stables.get(name="Max’s").keepers is None


def test_the_pool_is_half_as_large_again_as_the_signings_and_has_each_foods_best(league):
    season = cast.season(league, draft=Draft.usual(3), field_size=8)
    for number in range(8):
        managers.name_stable(season, f"Stable {number}", None)
    draft.finish(season)
    assert season.eaters.count() >= 1.5 * season.signings.count() == 48
    forecaster = Outlook(season).forecaster
    for name in ("Hot Dogs", "Ribs", "Gyoza"):
        best = next(iter(forecaster.ranked(league.eaters.all(), cast.food(league, name))))
        assert season.eaters.filter(pk=best).exists()


def test_autopilot_takes_the_best_eater_even_when_nobody_improves_its_plan():
    assert best_signing([{1: 9, 2: 0.001, 3: 5}], owned=[1], free=[2, 3], starts_each=1) == 3


def test_a_major_is_worth_double_and_the_final_counts_for_stables_alone(watcher, league, first):
    assert sum(row.points for row in standings(first).rows) == 39 + 78 + 39
    results = cast.csv_rows(watcher.get(f"/leagues/{league.slug}/results.csv"))
    in_final = sum(float(r["points"] or 0) for r in results if r["contest"].endswith("Final"))
    with_final = sum(row.points for row in stable_standings(first).rows)
    first.final_scores = False
    assert with_final - sum(row.points for row in stable_standings(first).rows) == in_final > 0


def test_a_year_of_weeks_repeats_foods_under_names_of_their_own(league):
    calendar = fresh_calendar(
        [cast.food(league)], timezone.now(), timedelta(weeks=1), contests=52, majors=4
    )
    assert len({slot.name for slot in calendar}) == 52
    assert [n for n, slot in enumerate(calendar, 1) if slot.is_major] == [13, 26, 39, 52]


def test_a_renamed_stable_keeps_its_old_name_in_a_season_that_is_drafted(
    member, admin, first, second
):
    lasting = LeagueStable.objects.get(name="Max’s")
    url = f"{lasting.get_absolute_url()}edit/"
    assert admin.post(url, {"name": "Mine now", "colour": 1}).status_code == 403
    assert (
        "already a stable called Robots" in member.post(url, {"name": "robots", "colour": 1}).text
    )
    member.post(url, {"name": "Maximum", "colour": 7})
    lasting.refresh_from_db()
    assert [(s.name, s.colour) for s in lasting.seasons.order_by("season")] == [
        ("Max’s", 7),
        ("Maximum", 7),
    ]


def test_whoever_ran_a_stable_to_the_end_is_named_after_they_leave(
    watcher, league, hana, max_, first
):
    members.leave(league, max_)
    void_contest(cast.contests_of(first)[0].pk, reason="Rain", by=hana)
    assert "<small>Max</small>" in watcher.get(f"{first.get_absolute_url()}stables/").text
    assert NextSeason(first).start(hana).stables.get(name="Max’s").manager is None


def test_the_command_plays_the_season_under_way_or_so_many_in_all(league, first):
    def simulate(*options):
        call_command("simulate", league.slug, *options, stdout=(out := StringIO()))
        return [line.partition(" Champion")[0] for line in out.getvalue().splitlines()]

    with pytest.raises(CommandError, match="Season 9 is over"):
        simulate()
    NextSeason(first).start(None)
    assert simulate("--seasons", "2") == ["Season 10 ....", "Season 11 ...."]
    assert Contest.objects.finished().count() == Contest.objects.count() == 12
