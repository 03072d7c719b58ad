import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from contests.seasons.actions import void_contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.models import Fixture
from tests import cast
from tests.contests.history.results import eaters, played


@pytest.fixture
def eater(league):
    return eaters(league)[0]


def visit(client, league, name, *things, **query):
    return client.get(reverse(name, args=[league.slug, *(t.pk for t in things)]), query)


def career(client, eater, **query):
    return visit(client, eater.league, "eater", eater, **query).context["career"]


def test_only_finished_contests_that_stand_count_as_starts(league, hana, member, eater):
    played(league, 50, 10)
    played(league, 20, 40, 30, 10)
    played(league, 10, 40, 30, 20)
    played(league, 90, 10, disqualified={0})
    void_contest(played(league, 80, 10).pk, reason="Buns were dunked", by=hana)
    cast.locked(league)
    found = career(member, eater)
    assert (found.starts, found.wins, found.podiums, found.records) == (4, 1, 2, 1)
    assert [(entry.place, entry.field_size, share) for entry, share in found.results] == [
        (None, 2, ""),
        (4, 4, "25%"),
        (3, 4, "50%"),
        (1, 2, "100%"),
    ]


def test_bests_keep_lengths_apart_skip_disqualifications_and_name_records(league, member, eater):
    first = played(league, 40, 50)
    played(league, 40, 10)
    played(league, 90, 10, disqualified={0})
    short = played(league, 25, 10, minutes=5)
    bests = [(e.contest, e.total_text, record) for e, record in career(member, eater).bests]
    assert bests == [(first, "40.00", False), (short, "25.00", True)]


def test_the_trend_plots_shares_of_the_winning_total_whatever_the_unit(league, member, eater):
    played(league, 30, 60)
    assert career(member, eater).trend is None
    played(league, 3, 4, unit="pounds")
    played(league, 90, 10, disqualified={0})
    played(league, 0, 0)
    assert "last 3 results: 50%, 75%, 100%" in career(member, eater).trend


def test_results_are_paged_newest_first(league, member, eater):
    contests = [played(league, 2, 1) for _ in range(11)]
    assert [e.contest for e, _ in career(member, eater, page="x").results] == contests[:0:-1]
    assert [e.contest for e, _ in career(member, eater, page="2").results] == contests[:1]


def test_a_newcomer_has_a_card_and_an_admin_can_edit_it(league, member, admin, eater):
    page = visit(member, league, "eater", eater).text
    assert ("No results yet" in page, "Hot Dogs" in page, "Edit card" in page) == (
        True,
        True,
        False,
    )
    assert "Edit card" in visit(admin, league, "eater", eater).text


def test_a_champions_page_links_to_the_season_won(league, member):
    champion, runner_up, *_ = eaters(league)
    season = league.seasons.create(
        name="Long Summer", points=[2, 1], field_size=2, final_size=2, starts_itself=False
    )
    Fixture.objects.create(season=season, contest=played(league, 50, 40), is_final=True)
    close_or_reopen(season)
    link = f'href="{season.get_absolute_url()}"'
    assert link in visit(member, league, "eater", champion).text
    assert link not in visit(member, league, "eater", runner_up).text


def test_head_to_head_goes_by_place_with_the_disqualified_last(league, hana, member):
    eater, rival, third, _ = eaters(league)
    played(league, 50, 40, 60)
    played(league, 50, 50, eat_off_winner=0)
    played(league, 90, 10, disqualified={0})
    played(league, 30, 30)
    played(league, 30, 20, disqualified={0, 1})
    void_contest(played(league, 1, 2).pk, reason="Buns were dunked", by=hana)
    rivals = visit(member, league, "eater", eater).context["rivals"]
    assert rivals == [(rival, (2, 1, 2)), (third, (0, 1, 0))]
    rivalry = visit(member, league, "head-to-head", rival, eater).context["rivalry"]
    assert rivalry.score == (1, 2, 2)
    assert [(m.own.total // 100, m.theirs.total // 100) for m in rivalry.meetings] == [
        (20, 30),
        (30, 30),
        (10, 90),
        (50, 50),
        (40, 50),
    ]


def test_a_name_leads_to_the_meetings_of_any_two_eaters(league, member, eater):
    rival = eaters(league)[3]
    found = visit(member, league, "rivals", eater, q=rival.name.upper())
    assert found.url == reverse("head-to-head", args=[league.slug, eater.pk, rival.pk])
    assert "They have never met" in member.get(found.url).text


def test_a_search_lists_several_matches_or_says_that_there_are_none(league, member, eater):
    several = visit(member, league, "rivals", eater, q="a").context["rivals"]
    assert len(several) > 1
    assert eater not in dict(several)
    page = visit(member, league, "rivals", eater, q="<i>zzz").text
    assert "No other eater matches “&lt;i&gt;zzz”" in page


def test_no_address_reaches_another_leagues_rows(league, other_league, member, eater):
    foreign = eaters(other_league)[0]
    answers = [
        visit(member, league, "eater", foreign),
        visit(member, league, "rivals", foreign),
        visit(member, league, "head-to-head", eater, foreign),
        visit(member, league, "head-to-head", foreign, eater),
        visit(member, league, "head-to-head", eater, eater),
        visit(member, league, "food-records", other_league.box.foods.first()),
    ]
    assert [answer.status_code for answer in answers] == [404] * 6


@pytest.mark.parametrize("name", ["eater", "rivals", "head-to-head", "records", "food-records"])
def test_a_page_is_for_watchers_and_its_queries_do_not_grow(league, watcher, outsider, name):
    eater, rival, *_ = eaters(league)
    things = {
        "head-to-head": [eater, rival],
        "records": [],
        "food-records": [league.box.foods.get(name="Hot Dogs")],
    }.get(name, [eater])
    counts = []
    for size in (2, 5, 8):
        played(league, *range(size * 10, size * 9, -1))
        with CaptureQueriesContext(connection) as queries:
            assert visit(watcher, league, name, *things).status_code == 200
        counts.append(len(queries))
    assert len(set(counts)) == 1
    assert visit(outsider, league, name, *things).status_code == 404
