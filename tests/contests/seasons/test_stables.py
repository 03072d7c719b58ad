import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from charts.pieces.faults import RuleError
from contests import seating
from contests.models import Contest, Draw, Entry
from contests.seasons import planning
from contests.seasons.actions import void_contest
from contests.seasons.models import Season
from contests.seasons.notices import changes_with, notices
from contests.seasons.stables import draft, entries, managers
from contests.seasons.stables.models import Draft, SecretEntry, Signing
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from roster.leagues import members
from tests import cast


@pytest.fixture
def season(league, ada, max_):
    season = cast.season(league, ["Hot Dogs"] * 3, draft=Draft(eaters_each=2, starts_each=2))
    managers.name_stable(season, "Ada’s", ada)
    managers.name_stable(season, "Max’s", max_)
    return season


@pytest.fixture
def drafted(season):
    draft.finish(season)
    return season


@pytest.fixture
def stable(drafted):
    return drafted.stables.get(name="Max’s")


def act(client, season, do, **more):
    return client.post(f"{season.get_absolute_url()}draft/{do}/", more, follow=True)


def up(season):
    return Draft.objects.get(season=season).up


def weaker(stable):
    return stable.signings.last().eater_id


def at_once(*jobs):
    ready = threading.Barrier(len(jobs))

    def run(job):
        try:
            ready.wait()
            return job()
        except RuleError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_the_draft_snakes(drafted):
    first, second = drafted.stables.all()
    assert [signing.stable for signing in drafted.signings.all()] == [first, second, second, first]


def test_there_are_no_more_stables_than_seats(host, season):
    Season.objects.update(field_size=2)
    assert "all 2 are taken" in act(host, season, "name", name="Hana’s").text
    assert season.stables.count() == 2


def test_only_the_manager_who_is_up_signs_but_a_host_can_have_autopilot_do_it(host, member, season):
    assert act(member, season, "start").status_code == 403
    act(host, season, "start")
    eater = Outlook(season).undrafted()[0]
    rival = cast.signed_in(season.stables.last().manager.user)
    assert "signs next" in act(rival, season, "sign", eater=eater, seen=0).text
    for _ in range(2):
        act(host, season, "sign", seen=0)
    assert season.signings.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_managers_racing_for_one_eater_sign_it_once(season, ada, max_):
    draft.start(season)
    eater, rightful = Outlook(season).undrafted()[0], up(season)
    at_once(
        *(
            lambda user=user, seen=seen: draft.sign(season, seen, eater, user, is_host=False)
            for user in (ada, max_)
            for seen in (0, 1)
        )
    )
    assert [(s.stable, s.eater_id) for s in Signing.objects.all()] == [(rightful, eater)]


def test_an_entry_changes_nothing_that_anyone_else_can_see(host, member, league, stable):
    season, contest = stable.season, cast.contests_of(stable.season)[0]
    paths = [stable.get_absolute_url(), contest.get_absolute_url(), league.get_absolute_url()]
    paths += [f"/contests/{contest.pk}/{rest}" for rest in ("edit/", "print/cards/")]
    paths += [season.get_absolute_url() + rest for rest in ("", "calendar/", "draft/", "stables/")]

    def everything():
        return [cast.without_tokens(host.get(path).text) for path in paths]

    before = everything()
    member.post(stable.get_absolute_url(), {f"contest-{contest.pk}": weaker(stable)})
    assert SecretEntry.objects.count() == 1
    assert everything() == before
    seat = next(entry for entry in cast.lock(contest).field if entry.stable == stable.name)
    assert seat.eater_id == weaker(stable)
    assert stable.name in host.get(contest.get_absolute_url()).text


def test_a_lapsed_entry_warns_until_its_own_contest_is_chosen_for(member, stable):
    first, second, third = (f"contest-{each.pk}" for each in cast.contests_of(stable.season)[:3])
    url, eater = stable.get_absolute_url(), weaker(stable)
    member.post(url, {first: eater, second: eater})
    stable.holdings.filter(eater=eater).delete()
    left_open = {first: eater, first.replace("contest", "saved"): eater, third: ""}
    assert "data-stale" in member.post(url, left_open, headers=cast.HTMX).text
    page = member.get(url).text
    assert (page.count("has lapsed"), page.count(" checked")) == (2, 1)
    assert "data-stale" not in member.post(url, {first: ""}, headers=cast.HTMX).text
    assert member.get(url).text.count("has lapsed") == 1


def test_nobody_else_can_enter_a_stables_eaters(host, stable):
    contest = cast.contests_of(stable.season)[0]
    form = {f"contest-{contest.pk}": weaker(stable)}
    assert host.post(stable.get_absolute_url(), form).status_code == 403
    assert not SecretEntry.objects.exists()


def test_an_entry_past_the_limit_or_from_another_stable_is_refused(member, stable):
    names = [f"contest-{contest.pk}" for contest in cast.contests_of(stable.season)[:3]]
    page = member.post(stable.get_absolute_url(), dict.fromkeys(names, weaker(stable))).text
    assert "entered 3 times, with starts left for 2" in page
    stolen = Signing.objects.exclude(stable=stable).first().eater_id
    assert "cannot enter" in member.post(stable.get_absolute_url(), {names[0]: stolen}).text
    assert not SecretEntry.objects.exists()


def test_an_eater_whose_starts_are_used_is_said_to_have_none(member, stable):
    first, second, third = cast.contests_of(stable.season)[:3]
    eater, url = weaker(stable), stable.get_absolute_url()
    for contest in (first, second):
        member.post(url, {f"contest-{contest.pk}": eater})
        cast.step(cast.lock(contest), "end")
    assert "has no starts left" in member.post(url, {f"contest-{third.pk}": eater}).text


@pytest.mark.django_db(transaction=True)
def test_an_entry_at_the_moment_of_the_lock_is_either_seated_or_told_it_was_late(stable, max_):
    contest, eater = cast.contests_of(stable.season)[0], weaker(stable)
    late, _ = at_once(
        lambda: entries.enter(stable.season, stable.pk, max_, {contest.pk: eater}),
        lambda: cast.lock(Contest.objects.get(pk=contest.pk)),
    )
    assert late or contest.entries.get(stable=stable.name).eater_id == eater
    assert not SecretEntry.objects.exists()


def test_a_season_left_alone_drafts_and_enters_within_the_limits(watcher, league, season):
    cast.simulate(season)
    regular = Entry.objects.filter(contest__fixture__is_final=False)
    assert set(Counter(regular.values_list("contest", flat=True)).values()) == {10}
    entered = regular.exclude(stable="")
    assert Counter(entered.values_list("stable", flat=True)) == {"Ada’s": 3, "Max’s": 3}
    assert max(Counter(entered.values_list("eater", flat=True)).values()) == 2
    results = cast.csv_rows(watcher.get(f"/leagues/{league.slug}/results.csv"))
    table = cast.csv_rows(watcher.get(f"/leagues/{league.slug}/stables.csv"))
    assert {row["stable"]: float(row["points"]) for row in table} == pytest.approx(
        {
            name: sum(float(r["points"] or 0) for r in results if r["stable"] == name)
            for name in ("Ada’s", "Max’s")
        },
        abs=0.02,
    )


def test_a_stable_with_nobody_eligible_sits_out(league, stable):
    league.eaters.filter(signings__stable=stable).update(retired=True)
    field = cast.lock(cast.contests_of(stable.season)[0]).field
    assert (len(field), {entry.stable for entry in field}) == (10, {"", "Ada’s"})


def test_a_void_gives_the_start_back(hana, stable):
    contest = cast.lock(cast.contests_of(stable.season)[0])
    assert sum(entries.starts_left(Outlook(stable.season), stable, 2).values()) == 3
    void_contest(contest.pk, reason="Rain", by=hana)
    assert sum(entries.starts_left(Outlook(stable.season), stable, 2).values()) == 4


def test_a_manager_draws_for_their_own_eater_and_no_other(member, max_, stable):
    contest = cast.lock(cast.contests_of(stable.season)[0])
    while contest.draw_count < 45:
        for step in ("end", "turn"):
            member.post(
                f"/contests/{contest.pk}/advance/", {"step": step, "seen": contest.draw_count}
            )
        if Draw.objects.count() == contest.draw_count:
            cast.step(contest, "turn")
        contest.refresh_from_db()
    mine = Draw.objects.filter(entry__stable=stable.name)
    assert set(Draw.objects.filter(by=max_)) <= set(mine)
    assert Draw.objects.get(number=1).by is None
    assert Draw.objects.filter(by=max_).exists()


def test_a_stable_whose_manager_leaves_goes_to_someone_new_without_its_secrets(host, max_, stable):
    contest = cast.contests_of(stable.season)[0]
    entries.enter(stable.season, stable.pk, max_, {contest.pk: weaker(stable)})
    max_.memberships.all().delete()
    assert "On autopilot" in host.get(stable.get_absolute_url()).text
    host.post(f"{stable.get_absolute_url()}manager/", {"do": "take over"})
    assert "Managed by Hana" in host.get(stable.get_absolute_url()).text
    assert not SecretEntry.objects.exists()


def test_a_manager_cannot_swap_to_a_rivals_stable_but_can_return_to_their_own(
    member, watcher, ada, stable
):
    rival = stable.season.stables.get(name="Ada’s")
    managers.step_down(stable.season, rival.pk, ada)
    member.post(f"{stable.get_absolute_url()}manager/", {"do": "step down"})
    pages = [
        member.post(f"{each.get_absolute_url()}manager/", {"do": "take over"}, follow=True).text
        for each in (rival, stable)
    ]
    assert "can run no other" in pages[0]
    assert "Managed by Max" in pages[1]
    assert "took over" in watcher.get(stable.season.get_absolute_url()).text


def test_what_a_host_does_for_others_in_the_draft_is_listed(host, watcher, season):
    for verb in ("start", "sign", "finish", "finish"):
        act(host, season, verb, seen=0)
    page = watcher.get(season.get_absolute_url()).text
    assert (page.count("had an eater signed for"), page.count("had autopilot finish")) == (1, 1)


def test_the_draft_goes_on_when_the_manager_who_is_up_leaves(season):
    draft.start(season)
    first, _ = season.stables.all()
    members.leave(season.league, first.manager.user)
    assert [signing.stable for signing in season.signings.all()] == [first]
    noticed = changes_with(notices(season, standings(season)))
    assert "no longer runs" in [change.action for change in noticed]


def test_a_drafted_eater_cannot_be_dropped_from_the_season(hana, stable):
    season = stable.season
    with pytest.raises(RuleError, match="eats for Max’s"):
        planning.change_season(season, list(season.eaters.exclude(pk=weaker(stable))), hana)
    assert season.eaters.filter(pk=weaker(stable)).exists()


def test_the_home_page_and_the_big_screen_show_the_stables_table(watcher, league, drafted):
    cast.step(cast.lock(cast.contests_of(drafted)[0]), "end")
    Contest.objects.finished().update(ended_at=timezone.now() - timedelta(seconds=40))
    for rest in ("", "screen/"):
        assert "Max’s" in watcher.get(league.get_absolute_url() + rest).text


def test_the_home_page_says_what_is_waiting(host, league, season):
    assert "The draft starts when you say" in host.get(league.get_absolute_url()).text
    draft.start(season)
    picker = cast.signed_in(up(season).manager.user)
    assert "You are up in the draft!" in picker.get(league.get_absolute_url()).text
    draft.finish(season)
    assert "has no entry yet" in picker.get(league.get_absolute_url()).text


def test_a_host_cannot_hand_pick_a_drafted_eater(host, stable):
    contest = cast.contests_of(stable.season)[0]
    free = Outlook(stable.season).undrafted()[0]
    form = {"do": "save", "date": contest.date, "time": "09:30"}
    form |= {"food": contest.food_id, "seat": [free, weaker(stable)], "hand_picked": "on"}
    assert "eats for Max’s, which chooses" in host.post(f"/contests/{contest.pk}/edit/", form).text
    assert not contest.entries.exists()
    shown = host.post(f"/contests/{contest.pk}/edit/", form | {"do": "search"})
    assert shown.text.count("Eats for Max’s") == 1
    assert not Signing.objects.filter(eater__in=[eater for eater, _ in shown.context["bench"]])


def test_a_hand_picked_eater_who_is_drafted_later_is_named(watcher, max_, stable):
    season, contest = stable.season, cast.contests_of(stable.season)[0]
    seating.seat(contest, [weaker(stable), *Outlook(season).undrafted()[:2]])
    season.fixtures.update(hand_picked=True)
    entries.enter(season, stable.pk, max_, {contest.pk: stable.signings.first().eater_id})
    assert "eats for Max’s, which chooses" in watcher.get(contest.get_absolute_url()).text
    cast.lock(contest)
    assert "eats for Max’s, which chooses" in watcher.get(contest.get_absolute_url()).text


def test_a_stable_cannot_be_named_once_the_draft_has_started(host, season):
    draft.start(season)
    assert "the stables are set" in act(host, season, "name", name="Latecomers").text
    assert season.stables.count() == 2


def test_two_stables_cannot_share_a_name_and_the_typing_is_kept(host, season):
    page = act(host, season, "name", name="ADA’S").text
    assert "already a stable called Ada’s" in page
    assert 'value="ADA’S"' in page
    assert season.stables.count() == 2


def test_a_stable_is_removed_by_its_manager_or_a_host_and_only_before_the_draft(
    host, member, watcher, season, ada
):
    adas, maxs = season.stables.all()
    assert "Only its manager or a host" in act(member, season, f"remove/{adas.pk}").text
    act(member, season, f"remove/{maxs.pk}")
    act(host, season, f"remove/{adas.pk}")
    assert not season.stables.exists()
    assert watcher.get(season.get_absolute_url()).text.count("removed the stable") == 1
    managers.name_stable(season, "Again", ada)
    draft.start(season)
    assert "are set" in act(host, season, f"remove/{season.stables.get().pk}").text
    assert season.stables.count() == 1


def test_points_stay_with_the_stable_that_earned_them(drafted):
    def table():
        return {row.name: row.points for row in stable_standings(drafted).rows}

    cast.step(cast.lock(cast.contests_of(drafted)[0]), "end")
    earned = table()
    assert any(earned.values())
    drafted.holdings.update(stable=drafted.stables.get(name=min(earned, key=earned.get)))
    assert table() == earned
