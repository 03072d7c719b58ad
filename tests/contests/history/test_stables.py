import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from contests.seasons.actions import void_contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.stables.models import Trade
from roster.models import Membership
from tests import cast
from tests.contests.history.results import eaters
from tests.contests.history.seasons import add_unplayed, back, closed_season, open_season, play


@pytest.fixture
def people(ada, max_):
    return [ada, max_, None]


@pytest.fixture
def seasons(league, people):
    return [
        closed_season(league, "One", (9, 8, 7), (9, 9, 7), managers=people),
        closed_season(league, "Two", (8, 9, 7), managers=people),
    ]


def visit(client, league, name, *things):
    return client.get(reverse(name, args=[league.slug, *(thing.pk for thing in things)]))


def table(client, league):
    rows = visit(client, league, "all-stables").context["stables"]
    return [(place, stable.name, len(tally.titles), tally.points) for place, stable, tally in rows]


def trade(season, status):
    first, second, _ = season.stables.all()
    made = Trade.objects.create(season=season, proposer=first, receiver=second, status=status)
    made.gives.add(eaters(season.league)[0]), made.gets.add(eaters(season.league)[1])


def test_the_all_time_table_goes_by_titles_then_points_and_a_void_corrects_it(
    league, hana, member, seasons
):
    assert table(member, league) == [
        (1, "Stable 0", 1, 24),
        (1, "Stable 1", 1, 24),
        (3, "Stable 2", 0, 9),
    ]
    void_contest(cast.contests_of(seasons[0])[0].pk, reason="Rain", by=hana)
    assert table(member, league)[:2] == [(1, "Stable 1", 2, 18), (2, "Stable 0", 1, 14)]


def test_a_reopened_season_gives_up_its_title_everywhere(league, member, seasons):
    assert "Max</small>" in visit(member, league, "seasons").text
    add_unplayed(seasons[1])
    assert table(member, league)[:2] == [(1, "Stable 0", 1, 18), (2, "Stable 1", 0, 14)]
    assert "Max</small>" not in visit(member, league, "seasons").text


def test_the_record_against_a_friend_counts_seasons_and_contests(league, member, ada, seasons):
    [(_, rival)] = visit(member, league, "manager", ada).context["rivals"]
    assert (rival.latest.username, rival.seasons, rival.contests) == ("Max", (1, 1, 0), (1, 1, 1))
    page = visit(member, league, "league-stable", league.stables.get(name="Stable 2"))
    assert [rival.contests for _, rival in page.context["rivals"]] == [(0, 3, 0)] * 2


def test_a_manager_who_leaves_keeps_their_titles(league, member, ada, seasons):
    Membership.objects.get(user=ada).delete()
    titles = visit(member, league, "manager", ada).context["tally"].titles
    assert [finish.season_name for finish in titles] == ["One"]


@pytest.mark.parametrize(("final_scores", "points"), [(True, "38"), (False, "28")])
def test_a_signing_is_worth_what_it_earned(league, member, ada, people, final_scores, points):
    season = open_season(league, managers=people, final_scores=final_scores)
    play(season, 9, 9, 7), play(season, 9, 8, is_major=True), play(season, 9, 8, is_final=True)
    close_or_reopen(season)
    page = visit(member, league, "manager", ada).context
    assert [each.points for each in page["signings"]] == [points] == [page["tally"].points_text]


def test_signings_and_rivalries_follow_a_void(league, hana, member, ada, seasons):
    def shown():
        page = visit(member, league, "manager", ada).context
        return [each.points for each in page["signings"]], page["rivals"][0][1].contests

    assert shown() == (["18", "6"], (1, 1, 1))
    void_contest(cast.contests_of(seasons[0])[0].pk, reason="Rain", by=hana)
    assert shown() == (["8", "6"], (0, 1, 1))


def test_only_accepted_trades_show_and_each_side_sees_its_own(league, member, ada, max_, seasons):
    for status in Trade.Status:
        trade(seasons[0], status)
    first, second, *_ = eaters(league)
    for user, got, gave in [(ada, second, first), (max_, first, second)]:
        [deal] = visit(member, league, "manager", user).context["trades"]
        assert [eater["name"] for eater in deal.got + deal.gave] == [got.name, gave.name]


def test_only_those_who_ran_a_stable_or_backed_a_winner_here_have_a_page(
    league, other_league, hana, otto, member, outsider, ada, seasons
):
    won, lost = cast.contests_of(seasons[0])[0], cast.contests_of(seasons[1])[0]
    back(hana, lost, 0, 9)
    stable = league.stables.first()
    refused = [
        visit(member, league, "manager", hana),
        visit(member, league, "manager", otto),
        visit(outsider, other_league, "manager", ada),
        visit(outsider, other_league, "league-stable", stable),
        visit(outsider, other_league, "review", seasons[0]),
    ]
    assert [answer.status_code for answer in refused] == [404] * 5
    back(hana, won, 0, 3)
    assert [pick["pays"] for pick in visit(member, league, "manager", hana).context["picks"]] == [3]


def test_a_stable_is_changed_by_its_manager_or_on_autopilot_by_a_host(
    league, host, member, seasons
):
    offered = [
        ["/edit/" in visit(client, league, "league-stable", s).text for client in (host, member)]
        for s in league.stables.order_by("name")
    ]
    assert offered == [[False, False], [False, True], [True, False]]


def test_each_tab_appears_once_the_league_has_a_use_for_it(league, member, people):
    def offered():
        page = visit(member, league, "records").text
        return [words in page for words in ("Hall of fame", "/records/stables/")]

    assert offered() == [False, False]
    closed_season(league, "One", (9, 8))
    assert offered() == [True, False]
    open_season(league, "Two", people)
    assert offered() == [True, True]


def test_watchers_can_read_every_page_and_queries_do_not_grow(league, watcher, ada, people):
    counts = []
    for name in ("One", "Two", "Three"):
        season = closed_season(league, name, (9, 8, 7), (8, 9, 7), (9, 8, 7), managers=people)
        trade(season, Trade.Status.ACCEPTED)
        pages = [
            ("all-stables",),
            ("hall-of-fame",),
            ("seasons",),
            ("review", season),
            ("manager", ada),
            ("league-stable", league.stables.first()),
        ]
        counts.append([])
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert visit(watcher, league, *page).status_code == 200
            counts[-1].append(len(queries))
    assert counts[0] == counts[2]
    assert max(counts[0]) <= 24
    [tally] = visit(watcher, league, "hall-of-fame").context["hall"].managers
    assert tally.finishes[0].username == "Ada"
