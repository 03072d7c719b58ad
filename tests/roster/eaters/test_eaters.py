import json

import pytest
from django.urls import reverse

from charts.editor import editing
from charts.pieces.rating import Rating
from roster.eaters.forecasts import about
from tests.cast import food


@pytest.fixture
def eater(league):
    return league.eaters.rated_for(food(league)).order_by("key").first()


def edit(client, eater, **changes):
    values = eater.values()
    url = f"/leagues/{eater.league.slug}/eaters/{eater.pk}/edit/"
    return client.post(url, {"seen": json.dumps(values), **values, **changes})


def stored(eater):
    return type(eater).objects.get(pk=eater.pk)


def test_a_card_shows_the_expected_total_beside_the_rating(league, eater, watcher):
    expected = food(league).forecast()[eater.rating(food(league))]
    assert (
        f"<b>{about(expected.total)}</b>"
        in watcher.get(f"/leagues/{league.slug}/eaters/{eater.pk}/").text
    )


def test_an_admin_changes_a_rating(league, eater, admin):
    edit(admin, eater, **{food(league).key: "w to x"})
    assert stored(eater).rating(food(league)) == Rating.parse("W-X")


def test_a_member_cannot(league, eater, member):
    assert edit(member, eater, name="Renamed").status_code == 403
    assert stored(eater).name == eater.name


def test_a_backwards_rating_is_explained_and_the_typing_kept(league, eater, admin):
    page = edit(admin, eater, hometown="Typed", **{food(league).key: "H-C"}).text
    assert "best grade first, C-H" in page
    assert 'value="Typed"' in page
    assert stored(eater).values() == eater.values()


def test_an_admin_adds_an_eater_once(league, admin):
    form = {"seen": "{}", "name": "<b>Zoë</b>", food(league).key: "c–h"}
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


def test_a_page_counts_its_edits_from_its_own_last_save(eater, admin, host):
    page = {"csrfmiddlewaretoken": "one page"}
    edit(admin, eater, hometown="Oops", **page)
    edit(host, eater, bio="Chews.")
    edit(admin, eater, **page)
    assert stored(eater).values() == eater.values() | {"bio": "Chews."}


def test_a_refusal_after_going_back_still_counts_from_the_last_save(eater, admin):
    page = {"csrfmiddlewaretoken": "one page"}
    edit(admin, eater, hometown="Oops", **page)
    refused = edit(admin, eater, name="", **page)
    mended = {"name": eater.name, "csrfmiddlewaretoken": "the next page"}
    admin.post(refused.request["PATH_INFO"], refused.context["form"].data.dict() | mended)
    assert stored(eater).values() == eater.values()


def test_a_second_tab_does_not_undo_the_first(eater, admin):
    edit(admin, eater, hometown="Oslo", csrfmiddlewaretoken="one tab")
    edit(admin, eater, bio="Chews.", csrfmiddlewaretoken="another")
    assert (stored(eater).hometown, stored(eater).bio) == ("Oslo", "Chews.")


def opened(client, eater):
    """The card's address, and what a browser would send from it."""
    url = f"/leagues/{eater.league.slug}/eaters/{eater.pk}/edit/"
    return url, shown(client.get(url))


def shown(response):
    return {field.name: field.value() or "" for field in response.context["form"]}


def set_retired(league, text):
    with editing(league.box, None) as editor:
        editor.put_food(league.box.foods.get(name="Hot Dogs"), {"retired": text}, None)


@pytest.mark.parametrize("refused_first", [False, True])
def test_a_food_that_came_back_meanwhile_keeps_its_rating(league, eater, admin, refused_first):
    set_retired(league, "yes")
    url, form = opened(admin, eater)
    set_retired(league, "")
    if refused_first:
        form = shown(admin.post(url, form | {"name": ""})) | {"name": eater.name}
    admin.post(url, form | {"bio": "Chews."})
    assert stored(eater).values() == eater.values() | {"bio": "Chews."}


def test_a_rating_for_a_food_that_retired_meanwhile_is_saved(league, eater, admin):
    url, form = opened(admin, eater)
    set_retired(league, "yes")
    admin.post(url, form | {food(league).key: "A-X"})
    assert stored(eater).ratings[food(league).key] == "A-X"


def test_a_rating_for_a_food_that_was_deleted_meanwhile_is_not_called_saved(league, eater, admin):
    (url, form), key = opened(admin, eater), food(league).key
    admin.post(reverse("delete-food", args=[league.slug, key]))
    refused = admin.post(url, form | {key: "A-X", "bio": "Chews."})
    assert "deleted a food that you rated" in refused.text
    admin.post(url, shown(refused))
    assert stored(eater).bio == "Chews."


def test_search_ignores_accents(league, watcher):
    assert "José" in watcher.get(f"/leagues/{league.slug}/eaters/", {"q": "JOSE"}).text
