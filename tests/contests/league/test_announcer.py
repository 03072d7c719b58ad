"""What the announcer makes of a league that is really played."""

from collections import Counter
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from charts.contents import contents
from charts.names import without_nickname
from contests.briefings import briefing_of, marks_of
from contests.commentary.minutes import MinuteRemarks
from contests.commentary.script import SCRIPT
from contests.engine.game import Game
from contests.league import demo_managers
from contests.league.briefing.gathering import facts_for
from contests.models import Contest, Entry
from contests.seasons.actions import void_contest
from contests.seasons.next_season import NextSeason
from contests.seasons.points import format_points
from contests.seasons.simulation import play_next
from contests.seasons.stables.draft import finish
from contests.seasons.stables.managers import name_stable
from contests.seasons.stables.models import Draft, Trade
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import standings
from contests.table.scene import Scene
from roster.accounts.lifecycle import delete_account
from tests import cast
from tests.contests.commentary.claims import count
from tests.contests.commentary.hearing import JOKES, WRITTEN_FOR_ONE, heard_in
from tests.contests.spoilers.watching import played_live

# These state a fact from the league's history or tables. Who eats for whom is not among them.
OF_THE_LEAGUE = {
    *("character", "debut", "winless", "retiring", "last_start", "win_streak", "podium_streak"),
    *("won_last", "last_time", "defends", "defends_title", "champion", "traded", "claimed"),
    *("rivals", "rivals_level", "defended", "debut_win", "first_win", "wins_again", "trade_pays"),
    *("farewell", "title_in_sight", "crowned", "crown_shared", "welcome_final"),
    *(kind for kind in SCRIPT if kind.startswith(("table_", "would_", "does_"))),
}
PARTICULAR = WRITTEN_FOR_ONE | {
    each for kind in OF_THE_LEAGUE for each in (*SCRIPT[kind].says, *SCRIPT[kind].jokes)
}


def stored(contest):
    return Contest.objects.get(pk=contest.pk)


def said(contest, drawn=None):
    contest = stored(contest)
    game = Game(contest.setup(), contest.cards()[:drawn])
    return [comment.text for comment in Scene(contest, game).transcript()]


def remarks(contest):
    contest = stored(contest)
    order = MinuteRemarks(contest.game(), marks_of(contest), briefing_of(contest))
    return [remark for minute in order.minutes for remark in order.remarks(minute)]


def with_stables(league, contests):
    menu = [food.name for food in contents(league.box).menu[:contests]]
    season = cast.season(league, menu, draft=Draft.usual(contests))
    managers = [*demo_managers.join(league), None, None, None]
    for name, manager in zip(
        ("Jaws", "Forks", "Bibs", "Crumbs", "Trays", "Pies"), managers, strict=True
    ):
        name_stable(season, name, manager)
    finish(season)
    return season


def top_of(table):
    first, second = table.rows[:2]
    gap = first.points - second.points
    return (without_nickname(first.name), format_points(gap)) if gap else None


def check_claims(contest, season, before):
    """Against the site's own tables and stored results, straight after the contest."""
    after = {"the standings": standings(season), "the stables’ table": stable_standings(season)}
    earlier = Entry.objects.results().exclude(contest=contest).order_by("-contest__ended_at")
    field, kinds = stored(contest).field, set()
    for remark in remarks(contest):
        kind, facts = remark.kind, remark.facts
        kinds.add(kind)
        if kind.startswith(("table_", "does_")):
            table = (after if kind.startswith("does_") else before)[facts["table"]]
            claimed = (facts["first"], facts["lead"].split()[0]) if "lead" in facts else None
            assert claimed == top_of(table)
        elif kind in OF_THE_LEAGUE and hasattr(facts.get("who"), "seat"):
            eater = field[facts["who"].seat].eater
            own = list(earlier.filter(eater=eater).values_list("place", "contest__name"))
            places = [place for place, _ in own]
            if kind in {"debut", "debut_win"}:
                assert not own
            elif kind in {"winless", "first_win"}:
                assert own
                assert 1 not in places
            elif kind in {"won_last", "wins_again", "win_streak"}:
                assert places[0] == 1
            elif kind == "last_time":
                assert facts["contest"] == f"the {own[0][1]}"
            elif kind in {"rivals", "rivals_level"}:
                mine, theirs = (
                    dict(earlier.filter(eater=each).values_list("contest", "place"))
                    for each in (eater, field[facts["rival"].seat].eater)
                )
                met = [pk for pk in mine if pk in theirs]
                wins = sum((mine[pk] or 99) < (theirs[pk] or 99) for pk in met)
                assert (count(facts["wins"]), count(facts["meetings"])) == (wins, len(met))
            elif kind == "traded":
                trade = Trade.objects.get(status="accepted")
                assert eater in trade.eaters
                assert facts["seller"] != field[facts["who"].seat].stable
    return after, kinds


def test_a_season_hears_no_joke_thrice_and_a_fifth_of_its_lines_are_its_own(
    league, record_property
):
    season, tables, kinds = with_stables(league, 10), {}, set()
    for number, contest in enumerate(cast.contests_of(season)):
        if number == 2:
            demo_managers.work_the_market(season)
        play_next(season, None)
        season.refresh_from_db()
        tables, heard = check_claims(contest, season, tables)
        kinds |= heard
    contests = [stored(contest) for contest in cast.contests_of(season)]
    transcripts = [said(contest) for contest in contests]
    lines = [line for transcript in transcripts for line in transcript]
    characters = set(league.eaters.values_list("bio", flat=True))
    hearings = Counter()
    for transcript in transcripts:
        jokes = [joke for line in transcript for joke in heard_in(line, JOKES)]
        jokes += [each for each in characters for line in transcript if each in line]
        assert len(jokes) == len(set(jokes))
        hearings.update(jokes)
    particular = [line for line in lines if heard_in(line, PARTICULAR)]
    record_property("lines, and those of one eater, food or league", (len(lines), len(particular)))
    record_property("jokes, by how many contests heard them", dict(Counter(hearings.values())))

    assert len(transcripts) == 11
    assert max(hearings.values()) <= 2
    assert hearings.total() > len(lines) / 3
    assert len(particular) >= len(lines) / 5
    assert {"opener", "last_before_final", "traded", "managed", "does_top", "crowned"} <= kinds
    assert kinds & {"rivals", "rivals_level"}
    assert "final" in transcripts[-1][0]
    assert f"{season.champions.get()} is the champion of Spring!" == transcripts[-1][-1]


def test_the_next_season_knows_its_holders_and_who_has_retired(league):
    first = cast.season(league, ["Ribs"], field_size=6)
    cast.simulate(first)
    second = NextSeason(first).start(None)
    for last, again in zip(cast.contests_of(first), cast.contests_of(second), strict=True):
        winner = last.entries.get(place=1).eater_id
        contest = cast.step(cast.lock(again), "end")
        briefing, champion = briefing_of(contest), first.champions.get().eater_id
        for entry, profile in zip(contest.field, briefing.profiles, strict=True):
            assert profile.defends == (entry.eater_id == winner)
            assert profile.champion_of == ("Spring" if entry.eater_id == champion else "")
        retired = league.eaters.filter(retired=True).values_list("name", flat=True)
        assert set(briefing.retired) == (set() if briefing.title else set(retired))


def test_facts_are_those_of_the_first_card_and_nothing_later_changes_a_line(league, hana):
    contest = cast.locked(league)
    between = cast.step(cast.locked(league), "end")
    introduced = said(contest)
    contest = cast.step(cast.step(contest, "minute"), "minute")
    assert [each.last_place for each in briefing_of(contest).profiles] == [
        entry.place or 0 for entry in between.field
    ]
    live, drawn = said(contest), contest.draw_count
    assert live[:2] == introduced

    league.eaters.update(bio="Rewritten.", hometown="Elsewhere")
    void_contest(between.pk, reason="Rain", by=hana)
    assert said(contest) == live
    cast.step(contest, "end")
    whole = said(contest)
    assert said(contest, drawn) == live
    assert not any("league record" in line for line in whole[len(live) :])
    cast.step(cast.locked(league), "end")
    assert said(contest) == whole


def test_a_result_that_may_have_been_missed_is_kept_out_for_four_days(league):
    season = cast.season(league, ["Hot Dogs", "Ribs", "Gyoza"])
    simulated, missed, contest, _ = cast.contests_of(season)
    cast.step(cast.lock(simulated), "end")
    table = top_of(standings(season))
    missed = played_live(cast.lock(missed))
    contest = cast.lock(contest)

    wary = facts_for(stored(contest))
    sat = {entry.eater_id for entry in missed.field}
    both = [p for e, p in zip(contest.field, wary.profiles, strict=True) if e.eater_id in sat]
    assert both
    assert not any(p.last_place or p.is_winless or p.wins_running for p in both)
    assert (wary.eaters.behind_after, wary.eaters.prizes) == (1, ())
    assert without_nickname(wary.eaters.rows[0].name) == table[0]
    missed.entries.update(place=1)
    assert facts_for(stored(contest)) == wary

    long_ago = timezone.now() - timedelta(days=5)
    Contest.objects.filter(pk=missed.pk).update(ended_at=long_ago)
    assert facts_for(stored(contest)).eaters.prizes


def test_gathering_takes_few_queries_and_speaking_none(league, django_assert_num_queries):
    season = with_stables(league, 3)
    play_next(season, None)
    contest = cast.lock(cast.contests_of(season)[1])
    with CaptureQueriesContext(connection) as queries:
        facts_for(contest)
    assert len(queries) <= 10
    contest = stored(cast.step(contest, "end"))
    scene = Scene(contest, contest.game())
    with django_assert_num_queries(0):
        assert len(scene.transcript()) > 30


def test_a_deleted_account_is_no_longer_named(league):
    season = with_stables(league, 3)
    play_next(season, None)
    contest = cast.contests_of(season)[0]
    named = next(r.facts["who"] for r in remarks(contest) if r.kind == "managed")
    manager = stored(contest).field[named.seat].manager
    name, manager.is_active = manager.username, True  # The demo's managers cannot sign in.
    manager.save()
    assert name in " ".join(said(contest))
    delete_account(manager)
    assert name not in " ".join(said(contest))


def test_a_contest_stored_with_no_briefing_is_still_called(league):
    contest = cast.step(cast.locked(league), "minute")
    Contest.objects.update(briefing={}, title_at_stake="Spring")
    before = said(contest)
    cast.step(contest, "end")
    assert said(contest)[: len(before)] == before
    assert "final" in before[0]
