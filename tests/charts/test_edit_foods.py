import json

import pytest
from django.urls import reverse

from charts.differences import food_values
from charts.models import Change, Food
from charts.starter.generator import generate
from tests import cast

PIE = {"name": "Pie", "unit": "slices", "minutes": "8", "record": "40,5"}


@pytest.fixture
def food(league):
    return league.box.foods.get(name="Hot Dogs")


@pytest.fixture
def url(league, food):
    return reverse("edit-food", args=[league.slug, food.pk])


def stored(food):
    return food_values(Food.objects.get(pk=food.pk))


def opened(food):
    values = stored(food)
    return values | {"seen": json.dumps(values)}


def shown(response):
    """What the browser would send from the page that came back."""
    form = response.context["form"]
    return form.cells | {field.name: field.value() or "" for field in form}


def delete(client, league, food):
    return client.post(reverse("delete-food", args=[league.slug, food.pk]), follow=True)


def test_cells_and_details_are_saved_with_their_history(admin, ada, league, food, url):
    before = stored(food)
    typed = {"D14": "1,5", "name": "Franks", "record": "80,5", "push": "Bites"}
    for _click in range(2):
        assert admin.post(url, before | {"seen": json.dumps(before)} | typed).status_code == 302
    assert stored(food) == before | typed | {"D14": "1.50", "record": "80.5"}
    change = Change.objects.get(kind="chart")
    assert change.by == ada
    assert ["D14", before["D14"], "1.50"] in change.edits
    assert cast.food(league, "Franks").chart.cells[13][3] == 150


@pytest.mark.parametrize(
    ("text", "fault"),
    [("lots", "is not a number"), ("", "An empty value"), ("99.00", "must be the largest")],
)
def test_a_bad_cell_is_marked_and_the_typing_kept(admin, food, url, text, fault):
    before = stored(food)
    page = admin.post(url, opened(food) | {"C3": text, "X25": "0.01", "unit": "dogs"})
    assert list(page.context["form"].cell_faults) == ["C3"]
    assert fault in page.text
    assert shown(page).items() >= {"C3": text, "X25": "0.01", "unit": "dogs"}.items()
    assert stored(food) == before


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"name": "oysters"}, "already a food called"),
        ({"minutes": "31"}, "from 2 to 30"),
        ({"push": "Gulps"}, "is not a push chart"),
        ({"seen": "["}, "This form is damaged"),
        ({"A2": '"><b>'}, "&quot;&gt;&lt;b&gt;"),
    ],
)
def test_a_refusal_saves_no_cell(admin, food, url, typed, fault):
    before = stored(food)
    page = admin.post(url, opened(food) | {"X25": "0.01"} | typed)
    assert fault in page.text
    assert shown(page)["X25"] == "0.01"
    assert stored(food) == before


def test_two_admins_in_different_cells_both_keep_their_edits(admin, host, food, url):
    form = opened(food)
    host.post(url, form | {"B2": "1", "retired": "on"})
    admin.post(url, form | {"C3": "2"})
    assert stored(food).items() >= {"B2": "1.00", "C3": "2.00", "retired": "yes"}.items()


def test_the_second_admin_sees_the_firsts_value_and_may_then_replace_it(admin, host, food, url):
    form = opened(food)
    host.post(url, form | {"B2": "1", "unit": "dogs", "E5": "3"})
    theirs = stored(food)
    page = admin.post(url, form | {"B2": "2", "unit": "franks"})
    assert "made this “1.00”" in page.text
    assert "made this “dogs”" in page.text
    assert stored(food) == theirs
    admin.post(url, shown(page))
    assert stored(food) == theirs | {"B2": "2.00", "unit": "franks"}


def test_mending_a_fault_does_not_hide_a_clash(admin, host, food, url):
    form = opened(food)
    host.post(url, form | {"B2": "1"})
    page = admin.post(url, form | {"B2": "2", "minutes": "0"})
    assert "made this “1.00”" in admin.post(url, shown(page) | {"minutes": "9"}).text
    assert stored(food)["B2"] == "1.00"


def test_a_new_food_is_generated_once_however_often_it_is_clicked(admin, league):
    url = reverse("new-food", args=[league.slug])
    assert admin.post(url, PIE).url == admin.post(url, PIE).url
    pie = cast.food(league, "Pie")
    assert (pie.chart, pie.push_name) == (generate("Pie", "slices", 8, 4050), "Mouthfuls")


def test_a_food_that_exists_is_not_called_added(admin, league):
    url = reverse("new-food", args=[league.slug])
    assert "Pie is added" in admin.post(url, PIE, follow=True).text
    league.box.foods.filter(name="Pie").update(retired=True)
    again = admin.post(url, PIE | {"csrfmiddlewaretoken": "another page"}, follow=True).text
    assert "There is already a food called “Pie”" in again
    assert "is added" not in again


def test_without_the_usual_push_chart_a_new_food_takes_its_nearest_neighbours(admin, league):
    crumbs = league.box.charts.get(name="Crumbs")
    admin.post(reverse("delete-chart", args=[league.slug, crumbs.pk]))
    admin.post(reverse("new-food", args=[league.slug]), PIE | {"record": "5"})
    assert cast.food(league, "Pie").push_name == "Bites"


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"record": "0.1"}, "record"), ({"name": "RIBS"}, "name"), ({"minutes": "x"}, "minutes")],
)
def test_a_new_food_is_refused_beside_the_field(admin, league, typed, field):
    page = admin.post(reverse("new-food", args=[league.slug]), PIE | typed)
    assert list(page.context["form"].errors) == [field]
    assert league.box.foods.count() == 17


def test_a_deleted_food_leaves_the_eaters_readable(admin, league, food):
    eater = league.eaters.rated_for(cast.food(league)).first()
    assert "Hot Dogs is deleted" in delete(admin, league, food).text
    assert "Hot Dogs" not in delete(admin, league, food).text
    assert Change.objects.get(kind="chart").action == "deleted"
    assert admin.get(reverse("eater", args=[league.slug, eater.pk])).status_code == 200
    assert admin.get(reverse("eaters", args=[league.slug])).status_code == 200


def test_a_food_with_a_contest_can_only_be_retired(admin, league, contest, food, url):
    assert "can only be retired" in delete(admin, league, food).text
    assert not Change.objects.filter(kind="chart")
    admin.post(url, opened(food) | {"retired": "on"})
    assert cast.food(league).retired


def test_one_food_stays_on_the_menu(admin, league, food, url):
    league.box.foods.exclude(pk=food.pk).update(retired=True)
    assert "at least one food" in delete(admin, league, food).text
    assert "at least one food" in admin.post(url, opened(food) | {"retired": "on"}).text
    assert stored(food)["retired"] == ""
