import json

import pytest
from django.urls import reverse

from charts.differences import chart_values
from charts.editor import editing
from charts.forms.rows import COLUMNS
from charts.models import Change, Chart


def event(low, high, text="Burps.", effect="none", **extras):
    return {"from": low, "to": high, "text": text, "effect": effect, **extras}


def posted(rows, kind="event", **more):
    return {key: [row.get(key, "") for row in rows] for key in COLUMNS[kind]} | more


def rows_of(chart):
    return Chart.objects.get(pk=chart.pk).rows


def faults(page):
    return {n: row.faults for n, row in enumerate(page.context["form"].rows, 1) if row.faults}


HALVES = [event(1, 50), event(51, 100)]


@pytest.fixture
def chart(league):
    with editing(league.box, None) as editor:
        editor.put_events({"bees": HALVES})
    return league.box.charts.get(name="bees")


@pytest.fixture
def save(admin, league, chart):
    """Posts from a page that was opened before the test began."""
    url = reverse("edit-chart", args=[league.slug, chart.pk])
    seen = json.dumps(chart_values(chart))
    return lambda rows, **more: admin.post(url, posted(rows, **{"seen": seen} | more))


def test_rows_are_added_removed_and_put_in_order(save, chart):
    added = event(1, 50, "Stung.", "units", amount="-1,5")
    for _click in range(2):
        assert save([*HALVES, added, {"effect": "none"}], remove="1").status_code == 302
    assert rows_of(chart) == [added | {"amount": "-1.5"}, HALVES[1]]
    assert Change.objects.filter(action="changed").count() == 1


def test_inputs_that_the_effect_hides_are_ignored(save, chart):
    save([event(1, 100, effect="chart", chart="Weather", amount="3", minutes="x")])
    assert rows_of(chart) == [event(1, 100, effect="chart", chart="weather")]


def test_adding_a_row_keeps_the_typing_and_saves_nothing(save, chart):
    page = save([event(1, 9, "Half done")], add="row")
    assert [row.cells["text"] for row in page.context["form"].rows] == ["Half done", ""]
    assert "Nothing is saved" not in page.text
    assert rows_of(chart) == HALVES


@pytest.mark.parametrize(
    ("row", "column", "message"),
    [
        (event(1, 40), "from", "no row covers 41–50"),
        (event(1, 60), "from", "two rows cover 51–60"),
    ],
)
def test_gaps_and_overlaps_are_refused_by_row(save, chart, row, column, message):
    page = save([event(7, 7), row, event(51, 100, "<b>Mine")], remove="1")
    assert list(faults(page)) == [3]
    assert message in faults(page)[3][column]
    assert "&lt;b&gt;Mine" in page.text
    assert rows_of(chart) == HALVES


@pytest.mark.parametrize(("to", "message"), [("wasps", "no event chart"), ("bees", "a loop")])
def test_a_bad_link_is_refused_in_the_row_where_it_was_typed(save, chart, to, message):
    page = save([HALVES[1], event(1, 50, effect="chart", chart=to)])
    assert list(faults(page)) == [2]
    assert message in faults(page)[2]["chart"]
    assert rows_of(chart) == HALVES


def test_a_loop_through_another_chart_names_both_ends(save, league, chart):
    with editing(league.box, None) as editor:
        editor.put_events({"hive": [event(1, 100, effect="chart", chart="bees")]})
    page = save([event(1, 100, effect="chart", chart="hive")])
    assert "a loop" in faults(page)[1]["chart"]
    assert "Event chart “hive”, row 1" in page.text
    assert rows_of(chart) == HALVES


def test_a_chart_with_no_rows_is_refused(save, chart):
    assert "has no rows" in save(HALVES, remove=["1", "2"]).text
    assert rows_of(chart) == HALVES


def test_a_hundred_rows_fit_in_one_form(save, chart):
    rows = [event(n, n) for n in range(1, 101)]
    full = save(rows, add="row", remove=list(range(1, 101)))
    assert len(full.context["form"].rows) == 100
    save(rows)
    assert rows_of(chart) == rows


def test_two_admins_in_different_rows_both_keep_their_edits(save, chart):
    save([event(1, 20), event(21, 50, "Theirs"), HALVES[1]])
    save([HALVES[0], event(51, 100, "Mine")])
    assert rows_of(chart) == [event(1, 20), event(21, 50, "Theirs"), event(51, 100, "Mine")]


@pytest.mark.parametrize(("their_cut", "my_cut"), [(50, 50), (40, 60), (40, 50), (50, 60)])
def test_the_second_admin_sees_the_firsts_rows_and_may_then_replace_them(
    save, chart, their_cut, my_cut
):
    theirs = [event(1, their_cut, "Their story"), event(their_cut + 1, 100)]
    mine = [event(1, my_cut, "My story"), event(my_cut + 1, 100)]
    save(theirs)
    page = save(mine)
    assert "<td>Their story" in page.text
    assert "My story</textarea>" in page.text
    assert rows_of(chart) == theirs
    save(mine, seen=page.context["form"]["seen"].value())
    assert rows_of(chart) == mine


def save_again(save, page):
    form = page.context["form"]
    return save([row.cells for row in form.rows], seen=form["seen"].value())


def test_saving_after_a_clash_keeps_the_rows_that_only_the_other_admin_changed(save, chart):
    save([event(1, 50, "Theirs"), event(51, 100, "Theirs alone")])
    save_again(save, save([event(1, 50, "Mine"), HALVES[1]]))
    assert rows_of(chart) == [event(1, 50, "Mine"), event(51, 100, "Theirs alone")]


def test_after_a_clash_their_rows_are_cut_to_fit_around_mine(save, chart):
    save([event(1, 40), event(41, 90, "Theirs"), event(91, 100, "New")])
    save_again(save, save([event(1, 50, "Mine"), HALVES[1]]))
    assert rows_of(chart) == [event(1, 50, "Mine"), event(51, 90, "Theirs"), event(91, 100, "New")]


def test_a_split_row_is_joined_again_from_the_same_page(save, chart):
    save([event(1, 20), event(21, 50), HALVES[1]], csrfmiddlewaretoken="one page")
    save(HALVES, csrfmiddlewaretoken="one page")
    assert rows_of(chart) == HALVES


def test_a_chart_that_exists_is_not_called_saved(admin, league, chart):
    url = reverse("new-event-chart", args=[league.slug])
    page = admin.post(url, posted(HALVES, name="BEES", seen="{}"), follow=True)
    assert "There is already a chart called" in page.text


@pytest.mark.parametrize(
    ("kind", "row"), [("event", event(1, 100)), ("push", {"from": 1, "to": 100, "result": "+2"})]
)
def test_a_new_chart_is_added_once_and_can_be_deleted(admin, league, kind, row):
    for _click in range(2):
        url = reverse(f"new-{kind}-chart", args=[league.slug])
        assert admin.post(url, posted([row], kind, name="Gulps", seen="{}")).status_code == 302
    chart = league.box.charts.get(name="Gulps", kind=kind)
    assert chart.rows == [row]
    for _click in range(2):
        url = reverse("delete-chart", args=[league.slug, chart.pk])
        page = admin.post(url, {"kind": kind}, follow=True)
    assert "Gulps" not in page.text
    history = Change.objects.filter(kind="chart").order_by("pk")
    assert [change.action for change in history] == ["added", "deleted"]


@pytest.mark.parametrize("name", ["weather", "WEATHER", "Pre-contest", "", "-"])
def test_a_new_chart_needs_a_name_of_its_own(admin, league, name):
    url = reverse("new-event-chart", args=[league.slug])
    page = admin.post(url, posted(HALVES, name=name, seen="{}"))
    assert list(page.context["form"].errors) == ["name"]
    assert not Change.objects.filter(kind="chart")


@pytest.mark.parametrize(
    ("name", "reason"),
    [("pre", "Every contest"), ("weather", "used by Pre-contest"), ("Bites", "used by Ribs")],
)
def test_a_chart_in_use_is_not_deleted(admin, league, name, reason):
    chart = league.box.charts.get(name=name)
    page = admin.post(reverse("delete-chart", args=[league.slug, chart.pk]), follow=True)
    assert reason in str(*page.context["messages"])
    assert rows_of(chart) == chart.rows
