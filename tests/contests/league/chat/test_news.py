"""Which events become messages, and what they say."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from contests.league import archiving
from contests.league.chat import actions, entries_closing, outbox
from contests.league.chat.models import Chat, ChatId, Kind, Message
from contests.league.chat.post import Person
from contests.seasons.actions import void_contest
from contests.seasons.models import Fixture
from contests.seasons.next_season import NextSeason
from contests.seasons.stables import draft, draft_clock, entries, undoing
from contests.seasons.stables.market import trades
from contests.seasons.stables.table import stable_standings
from roster.models import League, Visibility
from tests import cast
from tests.contests.league.chat.chatting import (
    MAX_ID,
    SITE,
    connect,
    kinds_told,
    stabled_season,
    told,
)
from tests.contests.league.past.files import load, long_history
from tests.contests.typed.typist import lines, rated, typed

MAX = Person("Max", MAX_ID)


@pytest.fixture
def chat(league, max_):
    made = connect(league)
    actions.set_chat_id(league, max_, MAX_ID)
    return made


def only_post(kind):
    [(told_kind, post)] = told()
    assert told_kind == kind
    return post


def test_a_league_with_no_chat_writes_nothing(league, max_):
    cast.simulate(stabled_season(league, max_))
    assert not Message.objects.exists()


def test_a_contest_is_told_from_its_lock_to_its_result(league, chat, ada, max_):
    season = stabled_season(league, ada, max_)
    contest, watch = cast.contests_of(season)[0], f"?watch={league.watch_token}"
    page = f"{SITE}/contests/{contest.pk}/"
    told()

    cast.lock(contest)
    picks = only_post("picks_open")
    assert (picks.link.url, picks.people) == (f"{page}{watch}#picks", [MAX])
    assert picks.deadline.at == contest.starts_at

    cast.step(contest), cast.step(contest)
    assert only_post("starting").link.url == page + watch

    contest = cast.step(contest, "end")
    result = only_post("result")
    winner, leader = contest.entries.filter(place=1).first(), stable_standings(season).rows[0]
    assert result.link.url == f"{page}replay/{watch}"
    assert result.picture.url == f"{page}preview.png{watch}"
    assert not any(entry.name in result.text for entry in contest.field)
    assert result.spoiler[0].startswith(f"1st: {winner.name}")
    assert result.spoiler[0].endswith(f", {winner.total_text} {contest.unit}")
    assert f"1st: {leader.name}, {leader.points_text} (+{leader.points_text})" in result.spoiler

    cast.step(cast.lock(cast.contests_of(season)[1]), "end")
    champion = season.champions.first()
    assert any(f"Champion of Spring: {champion}" in each for each in only_post("result").spoiler)


def test_a_league_made_members_only_before_a_message_goes_sends_no_token(league, chat, settings):
    contest = cast.step(cast.locked(league, size=2), "end")
    League.objects.update(visibility=Visibility.MEMBERS)
    settings.PUBLIC_URL = "https://public.example"
    result = only_post("result")
    assert result.link.url == f"https://public.example/contests/{contest.pk}/replay/"
    assert result.picture.url == ""


def test_only_the_manager_who_is_still_on_the_clock_is_told(league, chat, hana, ada, max_):
    season = stabled_season(league, ada, max_, drafted=False)
    draft.start(season)
    draft.sign(season, 0, None, hana, is_host=True)
    season.draft.refresh_from_db()
    up, post = season.draft.up, only_post("on_the_clock")
    assert post.headline.startswith(f"{up.name} ({up.manager_name}) is on the clock")
    assert [person.name for person in post.people] == [up.manager_name]


def test_managers_hear_the_drafts_latest_start_and_that_it_was_unset(league, chat, hana, max_):
    season, start = stabled_season(league, max_, drafted=False), timezone.now() + timedelta(hours=3)
    for at in (start - timedelta(hours=1), start):
        draft_clock.set_timing(season, {"starts_at": at}, hana)
    draft_clock.set_timing(season, {"clock": timedelta(minutes=2)}, hana)
    post = only_post("draft_start")
    assert (post.deadline.at, post.people) == (start, [MAX])
    draft_clock.set_timing(season, {"starts_at": None}, hana)
    assert "starts when a host says" in only_post("draft_start").headline


def test_a_chat_that_heard_of_a_draft_hears_once_that_it_is_over(league, chat, hana, max_):
    season = stabled_season(league, max_, drafted=False)
    draft.start(season)

    def finish_and_undo():
        draft.finish(season)
        season.draft.refresh_from_db()
        undoing.undo(season, season.draft.turn, hana)

    finish_and_undo()
    assert kinds_told() == ["on_the_clock"]
    finish_and_undo()
    draft.finish(season)
    assert only_post("draft_over").people == [MAX]


def test_entries_closing_comes_once_and_mentions_only_who_has_not_chosen(league, chat, ada, max_):
    first = timezone.now() + timedelta(hours=13)
    season = stabled_season(league, ada, max_, first=first, starts_itself=True, lead_minutes=10)
    told()
    entries_closing.tick()
    assert told() == []

    contest, stable = cast.contests_of(season)[0], season.stables.get(manager__user=ada)
    entered = stable.holdings.first().eater
    entries.enter(season, stable.pk, ada, {contest.pk: entered.pk})
    closes_at = timezone.now() + timedelta(hours=11)
    Fixture.objects.update(entries_close_at=closes_at + timedelta(minutes=20))
    Fixture.objects.filter(pk=contest.pk).update(entries_close_at=closes_at)
    entries_closing.tick(), entries_closing.tick()
    post = only_post("entries_closing")
    assert (post.people, post.deadline.at) == ([MAX], closes_at)
    assert entered.name not in repr(post)
    assert season.stables.get(manager__user=max_).get_absolute_url() in post.link.url

    for _ in range(2):
        Fixture.objects.update(entries_close_at=F("entries_close_at") - timedelta(hours=1))
        entries_closing.tick()
    assert only_post("entries_closing").deadline.at == closes_at - timedelta(hours=2)


def test_a_trade_is_told_only_once_made_and_so_is_its_reversal(league, chat, hana, ada, max_):
    season = stabled_season(league, ada, max_)
    adas, maxs = (season.stables.get(manager__user=user) for user in (ada, max_))
    gives, gets = adas.holdings.first().eater, maxs.holdings.first().eater
    told()
    trade = trades.propose(season, ada, maxs.pk, [gives.pk], [gets.pk])
    assert told() == []
    trades.accept(season, trade.pk, max_)
    moved = [f"{adas.name} gets {gets.name}.", f"{maxs.name} gets {gives.name}."]
    assert only_post("trade").lines == moved
    actions.choose(league, [], [Kind.TRADE], None, hana)
    trades.reverse(season, trade.pk, hana)
    assert gives.name in only_post("reversal").text


def test_a_void_is_told_to_a_chat_that_may_believe_the_result(league, chat, hana):
    sent, unsent, untold = (cast.locked(league, size=2) for _ in range(3))
    cast.step(sent, "end")
    assert kinds_told() == ["result"]
    void_contest(cast.step(unsent, "end").pk, reason="Rain", by=hana)
    assert kinds_told() == ["void"]

    actions.choose(league, [], [Kind.RESULT], None, hana)
    void_contest(cast.step(untold, "end").pk, reason="Rain", by=hana)
    assert told() == []
    void_contest(sent.pk, reason="Seagulls", by=hana)
    assert only_post("void").spoiler == ["Reason: Seagulls"]


def test_a_typed_result_has_no_replay_and_its_correction_is_told(league, chat, host):
    first, second, *_ = eaters = rated(league)
    contest = typed(host, league, lines(eaters, 41, 32))
    result = only_post("result")
    assert result.link.url == f"{SITE}/contests/{contest.pk}/?watch={league.watch_token}"
    assert result.spoiler[0] == f"1st: {first.name}, 41.00 hot dogs"

    typed(host, contest, lines(eaters, "41 DQ"), reason="A pocketed bun")
    assert only_post("correction").spoiler == [
        "Reason: A pocketed bun",
        f"1st: {second.name}, 32.00 hot dogs",
        f"Disqualified: {first.name}",
    ]


def test_history_that_is_imported_or_typed_in_is_not_news(league, chat, host):
    load(league, long_history(20, [cast.food(league)]))
    eaters, long_ago = rated(league), league.today() - timedelta(days=30)
    contest = typed(host, league, lines(eaters, 41, 32), date=long_ago)
    typed(host, contest, lines(eaters, 45), reason="Misread")
    assert league.contests.finished().count() == 21
    assert not Message.objects.exists()


def test_the_off_season_report_is_told(league, chat, max_):
    season = stabled_season(league, max_)
    cast.simulate(season)
    told()
    NextSeason(season).start(None)
    post = only_post("off_season")
    assert f"{season.off_season.changes.filter(kind='rookie').count()} arrived." in post.lines[0]
    assert "/off-season/" in post.link.url


def test_simulating_many_seasons_makes_one_summary_and_one_report(league, chat, max_):
    stabled_season(league, max_)
    call_command("simulate", league.slug, "--seasons", "3", stdout=io.StringIO())
    last = league.seasons.latest("pk")
    assert Message.objects.get(kind=Kind.SIMULATION).due_at > timezone.now()
    (_, summary), (kind, _) = told()
    assert summary.headline == f"A simulation played six contests. {last.name} is over."
    assert str(last.champions.first()) in summary.spoiler[0]
    assert kind == "off_season"


def test_stale_news_and_an_archived_leagues_is_not_sent(league, chat, hana):
    contest = cast.step(cast.locked(league, size=2))
    Message.objects.update(made_at=F("made_at") - timedelta(minutes=11))
    assert told() == []
    cast.step(contest, "end")
    Message.objects.update(made_at=F("made_at") - timedelta(days=4))
    assert told() == []
    cast.step(cast.locked(league, size=2), "end")
    archiving.archive(league, hana)
    assert told() == []


def test_old_messages_are_pruned_and_waiting_ones_never(league, chat, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_KEPT", 2)
    for number in range(6):
        outbox.write(chat, Kind.RESULT, number, "")
        Message.objects.exclude(subject=0).drop("Done with.")
    assert sorted(Message.objects.values_list("subject", flat=True)) == [0, 3, 4, 5]


def test_an_id_goes_with_its_member_and_a_chat_with_its_league(league, chat, member):
    cast.step(cast.locked(league, size=2), "end")
    member.post(f"/account/leave/{league.pk}/")
    assert not ChatId.objects.exists()
    archiving.delete_for_good(league)
    assert not Chat.objects.exists()
    assert not Message.objects.exists()
