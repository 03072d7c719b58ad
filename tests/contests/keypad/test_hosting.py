from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.league.archiving import delete_for_good
from contests.league.big_screen import now_showing
from contests.models import Contest, Source, Stage, TableAction
from contests.seasons import timetable
from contests.seasons.actions import choose_source, void_contest
from contests.seasons.models import Fixture
from contests.seasons.picks import backing
from contests.seasons.picks.models import Pick
from contests.seasons.simulation import play_next
from roster.accounts.lifecycle import delete_account
from tests import cast
from tests.contests.keypad.table import Keypad, Reply, at_table


def post(client, name, contest, **fields):
    response = client.post(reverse(name, args=[contest.pk]), fields, follow=True)
    contest.refresh_from_db()
    return response


def test_one_click_of_the_set_up_page_opens_the_keypad(league, host):
    seats = [entry.eater_id for entry in cast.scheduled(league, size=3).field]
    fields = {"food": cast.food(league).key, "date": "2027-01-01", "seat": seats, "do": "table"}
    response = host.post(reverse("new-contest", args=[league.slug]), fields)
    contest = Contest.objects.get(stage=Stage.LOCKED)
    assert response.url == reverse("keypad", args=[contest.pk])
    assert (contest.source, contest.seal, contest.secret_seed) == (Source.TABLE, "", None)


def test_the_lock_settles_how_a_contest_is_played(league, host):
    contest = cast.scheduled(league, size=2)
    post(host, "set-source", contest, source="table")
    assert contest.at_table
    post(host, "lock", contest, source="cards")
    for name in ("set-source", "lock"):
        assert "cannot change now" in post(host, name, contest, source="table").text
    assert (contest.source, len(contest.seal)) == (Source.CARDS, 64)


def test_a_table_that_starts_early_stops_counting_down(league, host):
    contest = at_table(cast.scheduled(league, size=2))
    Contest.objects.update(starts_at=timezone.now() + timedelta(days=1))
    assert 'class="countdown"' in host.get(contest.get_absolute_url()).text
    Keypad(host, contest).press("start")
    assert 'class="countdown"' not in host.get(contest.get_absolute_url()).text


def test_the_deck_and_the_keypad_lead_to_each_other(league, host):
    contest = at_table(cast.scheduled(league, size=2))
    deck = reverse("print-deck", args=[league.slug])
    assert deck in host.get(reverse("keypad", args=[contest.pk])).text
    assert "Play with real cards" in host.get(f"/leagues/{league.slug}/print/").text


def test_the_site_draws_no_card_for_a_table(keypad, host, member, max_):
    contest = keypad.contest
    keypad.press("1")
    contest.entries.update(manager=max_)
    for client in (host, member):
        assert "draws none" in post(client, "advance", contest, step="card", seen=1).text
    assert "no autoplay" in post(host, "pace", contest, pace="quick").text
    assert (contest.draw_count, contest.pace) == (1, "")


def test_a_season_locks_a_table_on_time_but_never_starts_it(league):
    season = cast.season(league, ["Cannoli"], final=None, field_size=2, starts_itself=True)
    [contest] = cast.contests_of(season)
    choose_source(contest.pk, Source.TABLE)
    Contest.objects.update(starts_at=timezone.now() - timedelta(minutes=1))
    for _ in range(2):
        Fixture.objects.update(due_at=timezone.now())
        timetable.tick()
        contest.refresh_from_db()
        assert (contest.stage, contest.pace, contest.at_table) == (Stage.LOCKED, "", True)
        assert Fixture.objects.missed().count() == 1


def test_a_simulation_stops_at_a_final_with_real_cards_and_its_table_crowns_the_champion(
    league, host, hana
):
    season = cast.season(league, ["Cannoli"], final="Cannoli", field_size=2, final_size=2)
    final = choose_source(cast.contests_of(season)[-1].pk, Source.TABLE)
    assert play_next(season, None)
    with pytest.raises(RuleError, match="real cards"):
        play_next(season, None)
    final = void_contest(cast.lock(final).pk, reason="Spilt", by=hana, replay_final=True)
    keypad = Keypad(host, cast.lock(final))
    reply = keypad.play(["start", *map(str, range(1, 20))])
    while not reply.question:
        reply = keypad.press(str(keypad.contest.draw_count + 1))
    keypad.press(reply.answers["Finish the contest"])
    assert [str(each) for each in season.champions.all()] == [final.entries.get(place=1).name]


def test_picks_close_at_the_start_and_no_take_back_opens_or_hides_them(league, host, max_):
    [contest] = cast.contests_of(cast.season(league, ["Cannoli"], final=None, field_size=2))
    keypad = Keypad(host, at_table(contest))
    assert keypad.press("5").question == "The contest has not started."
    backing.back(contest.fixture, max_, 0)
    assert not Pick.objects.revealed().exists()
    for presses in (["start"], ["5", "back"]):
        keypad.press(*presses)
        with pytest.raises(RuleError, match="Too late"):
            backing.back(contest.fixture, max_, 1)
        assert Pick.objects.revealed().count() == 1
        assert "Max" in host.get(reverse("picks-panel", args=[contest.pk]), headers=cast.HTMX).text
        assert now_showing(league, "").contest == contest


def test_one_person_keeps_score_until_a_host_takes_it_back(keypad, host, member, max_, otto):
    contest, theirs = keypad.contest, Keypad(member, keypad.contest)
    assert theirs.post("1").status_code == 403
    assert post(member, "hand-over-score", contest, to=max_.pk).status_code == 403
    assert "not in this league" in post(host, "hand-over-score", contest, to=otto.pk).text
    post(host, "hand-over-score", contest, to=max_.pk)
    assert "You keep the score of" in member.get(contest.league.get_absolute_url()).text
    theirs.press("2")
    assert keypad.post("3").status_code == 403
    post(host, "hand-over-score", contest)
    assert theirs.post("4").status_code == 403
    keypad.press("5")
    assert keypad.entered == ["2", "5"]


def test_a_missed_result_does_not_veil_the_keypad(keypad, host, contest):
    cast.step(cast.step(contest), "end")
    reply = host.get(reverse("keypad", args=[keypad.contest.pk]), headers=cast.HTMX)
    assert Reply(reply.text).state["mayPress"]


def test_a_scorekeeper_who_leaves_gives_it_back_and_the_league_can_still_be_deleted(
    league, keypad, host, member, max_
):
    post(host, "hand-over-score", keypad.contest, to=max_.pk)
    Keypad(member, keypad.contest).press("1", "back")
    delete_account(max_)
    keypad.press("2")
    assert "Max" not in host.get(reverse("fair", args=[keypad.contest.pk])).text
    delete_for_good(league)
    assert not TableAction.objects.exists()
