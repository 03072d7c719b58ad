from dataclasses import astuple

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contests.seasons.actions import void_contest
from contests.seasons.picks.backing import back
from contests.seasons.picks.prices import pays
from contests.seasons.picks.table import picks_table
from roster.accounts.lifecycle import delete_account
from roster.models import Role
from tests import cast
from tests.contests.seasons.picks.picking import finish, panel, price


def lines(season):
    return [astuple(row) for row in picks_table(season)]


def seen_by(client, fixture):
    season = fixture.season
    home, table = season.league.get_absolute_url(), f"{season.get_absolute_url()}picks/"
    pages = [client.get(url) for url in (home, table, fixture.contest.get_absolute_url())]
    assert {page.status_code for page in pages} == {200}
    return [cast.without_tokens(html) for html in (*map(cast.body, pages), panel(client, fixture))]


@pytest.mark.parametrize(
    ("chance", "points"),
    [(1, "1.00"), (0.3, "3.33"), (0.05, "20.00"), (0.01, "20.00"), (0, "20.00")],
)
def test_a_right_pick_pays_one_over_the_chance_and_twenty_at_most(chance, points):
    assert str(pays(chance)) == points


def test_a_shared_first_place_is_right_and_level_pickers_share_a_place(
    season, first, hana, ada, max_
):
    price(first, 0.25, 0.25, 0.5)
    for seat, user in enumerate((max_, ada, hana)):
        back(first, user, seat)
    finish(first, 0, 1)
    assert lines(season) == [
        (1, "Ada", "1", "1", "4.00"),
        (1, "Max", "1", "1", "4.00"),
        (3, "Hana", "1", "0", "0.00"),
    ]


def test_points_add_up_until_a_void_takes_some_back(season, first, second, hana, max_, member):
    other = next(
        e.seat for e in second.contest.field if e.eater_id != first.contest.field[0].eater_id
    )
    price(first, 0.5)
    price(second, 0.1, 0.1)
    for fixture, seat in ((first, 0), (second, other)):
        back(fixture, max_, seat)
        finish(fixture, seat)
    assert lines(season) == [(1, "Max", "2", "2", "12.00")]
    assert "scored <b>10.00" in panel(member, second)
    void_contest(second.pk, reason="Rain", by=hana)
    assert lines(season) == [(1, "Max", "1", "1", "2.00")]
    assert "Returned" in panel(member, second)
    assert "scored" not in panel(member, second)


def test_a_pick_changes_nothing_for_others_until_the_first_card(first, max_, host, watcher):
    before = [seen_by(client, first) for client in (host, watcher)]
    back(first, max_, 0)
    assert [seen_by(client, first) for client in (host, watcher)] == before
    cast.step(first.contest)
    assert all("Max" in html for html in seen_by(watcher, first)[1:])


def test_a_contest_voided_before_its_first_card_never_shows_its_picks(first, max_, hana, host):
    back(first, max_, 0)
    void_contest(first.pk, reason="Rain", by=hana)
    assert not any("Max" in html or "Returned" in html for html in seen_by(host, first)[1:])


def test_whoever_leaves_or_deletes_their_account_keeps_their_line(season, first, ada, max_):
    price(first, 0.5)
    back(first, ada, 0)
    back(first, max_, 1)
    finish(first, 0)
    ada.memberships.all().delete()
    delete_account(max_)
    assert lines(season) == [
        (1, "Ada", "1", "1", "2.00"),
        (2, f"Former member {max_.pk}", "1", "0", "0.00"),
    ]


def test_another_leagues_season_is_not_found(season, other_league, outsider):
    assert (
        outsider.get(f"/leagues/{other_league.slug}/seasons/{season.pk}/picks/").status_code == 404
    )


def test_more_picks_take_no_more_queries(league, first, second, max_, member):
    def queries():
        with CaptureQueriesContext(connection) as made:
            member.get(f"{first.season.get_absolute_url()}picks/")
            panel(member, first)
        return len(made)

    back(first, max_, 0)
    cast.step(first.contest)
    few = queries()
    for seat in range(4):
        back(second, cast.member(league, f"Guest{seat}", Role.MEMBER), seat)
    cast.step(second.contest)
    assert queries() == few
