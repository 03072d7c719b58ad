from uuid import uuid4

import pytest
from django.urls import reverse

from contests.seasons.actions import void_contest
from contests.seasons.closing import close_or_reopen
from tests import cast
from tests.contests.history.results import eaters
from tests.contests.history.seasons import add_unplayed, open_season, play


def page(client, contest):
    return client.get(reverse("stakes", args=[contest.pk]), headers=cast.HTMX)


def figures(moves):
    return [(m.earned, m.row.points_text, m.row.place, m.row.movement) for m in moves]


def test_a_contest_shows_the_tables_as_it_left_them_and_leads_on(league, watcher, ada, max_):
    season = open_season(league, managers=[ada, max_])
    play(season, 9, 8, 7)
    major = play(season, 7, 8, 9, is_major=True)
    later, unplayed = play(season, 9, 8, 7), add_unplayed(season)
    outcome = page(watcher, major).context["outcome"]
    assert figures(move for _, move in outcome.eaters) == [
        ("20", "23", 1, 2),
        ("12", "18", 2, 0),
        ("6", "16", 3, -2),
    ]
    assert figures(outcome.stables) == [("12", "18", 1, 1), ("6", "16", 2, -1)]
    assert outcome.next_contest == later
    assert page(watcher, later).context["outcome"].next_contest == unplayed


@pytest.mark.parametrize(("final_scores", "earned"), [(True, ["10", "6"]), (False, [])])
def test_a_final_earns_points_only_for_stables(league, member, ada, max_, final_scores, earned):
    season = open_season(league, managers=[ada, max_], final_scores=final_scores)
    play(season, 9, 8)
    final = play(season, 9, 8, is_final=True)
    close_or_reopen(season)
    answer = page(member, final)
    assert [move.earned for move in answer.context["outcome"].stables] == earned
    assert [move for _, move in answer.context["outcome"].eaters] == [None, None]
    assert "The season in review" in answer.text


def test_a_coming_event_names_its_holder_its_record_and_its_worth(league, hana, member):
    first, second, third, _ = eaters(league)
    series = uuid4()
    play(open_season(league, "One"), 50, 8, series=series)
    held = play(open_season(league, "Two"), 8, 9, series=series)
    season = open_season(league, "Three")
    play(season, 7, 8, 9)
    coming = add_unplayed(season, series=series, is_major=True)
    stakes = page(member, coming).context["stakes"]
    named = [[e.eater for e in part] for part in (stakes.holders, stakes.earlier, stakes.record)]
    assert named == [[second], [first], [first]]
    assert (stakes.for_a_win, stakes.eaters.first.key, stakes.eaters.gap) == (20, third.pk, "4")
    void_contest(held.pk, reason="Rain", by=hana)
    assert [entry.eater for entry in page(member, coming).context["stakes"].holders] == [first]


def test_an_exhibition_links_its_eaters_only_while_its_result_stands(league, hana, member, contest):
    link = reverse("eater", args=[league.slug, contest.field[0].eater_id])
    assert link not in page(member, contest).text
    cast.step(contest, "end")
    assert link in member.get(contest.get_absolute_url()).text
    void_contest(contest.pk, reason="Rain", by=hana)
    assert link not in page(member, contest).text


def test_a_replay_gives_nothing_away(league, member):
    season = cast.season(league)
    cast.simulate(season)
    contest = cast.contests_of(season)[0]
    assert "Points earned" in member.get(contest.get_absolute_url()).text
    assert "Points earned" not in member.get(reverse("replay", args=[contest.pk])).text
