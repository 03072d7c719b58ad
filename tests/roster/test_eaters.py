import json

import pytest

from charts.pieces.rating import Rating
from roster.cards import about
from tests.cast import dish


@pytest.fixture
def eater(league):
    return league.eaters.rated_for(dish(league)).order_by("key").first()


def edit(client, eater, **changes):
    values = eater.values()
    url = f"/leagues/{eater.league.slug}/eaters/{eater.pk}/edit/"
    return client.post(url, {"seen": json.dumps(values), **values, **changes})


def stored(eater):
    return type(eater).objects.get(pk=eater.pk)


def test_a_card_shows_the_expected_total_beside_the_rating(league, eater, watcher):
    expected = dish(league).forecast()[eater.rating(dish(league))]
    assert (
        f"<b>{about(expected.total)}</b>"
        in watcher.get(f"/leagues/{league.slug}/eaters/{eater.pk}/").text
    )


def test_an_admin_changes_a_rating(league, eater, admin):
    edit(admin, eater, **{dish(league).key: "w to x"})
    assert stored(eater).rating(dish(league)) == Rating.parse("W-X")


def test_a_member_cannot(league, eater, member):
    assert edit(member, eater, name="Renamed").status_code == 403
    assert stored(eater).name == eater.name


def test_a_backwards_rating_is_explained_and_the_typing_kept(league, eater, admin):
    page = edit(admin, eater, hometown="Typed", **{dish(league).key: "H-C"}).text
    assert "best grade first, C-H" in page
    assert 'value="Typed"' in page
    assert stored(eater).values() == eater.values()


def test_an_admin_adds_an_eater_once(league, admin):
    form = {"seen": "{}", "name": "<b>Zoë</b>", dish(league).key: "c–h"}
    url = f"/leagues/{league.slug}/eaters/new/"
    assert "&lt;b&gt;Zoë" in admin.post(url, form, follow=True).text
    assert "already an eater" in admin.post(url, form | {"name": "<B>zoe</b>"}).text
    assert league.eaters.count() == 61


def test_two_admins_who_change_different_things_both_get_their_way(eater, admin, host):
    edit(host, eater, hometown="Oslo")
    edit(admin, eater, bio="Chews.")
    assert (stored(eater).hometown, stored(eater).bio) == ("Oslo", "Chews.")


def test_the_second_admin_sees_the_first_ones_value_and_can_then_insist(eater, admin, host):
    edit(host, eater, hometown="Oslo")
    response = edit(admin, eater, hometown="Lima")
    assert "just made this “Oslo”" in response.text
    assert stored(eater).hometown == "Oslo"
    admin.post(response.request["PATH_INFO"], response.context["form"].data)
    assert stored(eater).hometown == "Lima"


def test_search_ignores_accents(league, watcher):
    assert "José" in watcher.get(f"/leagues/{league.slug}/eaters/", {"q": "JOSE"}).text
