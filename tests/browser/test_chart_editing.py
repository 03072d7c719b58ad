import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests import cast

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(
    new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def cell(page, name):
    return page.locator(f"[name={name}]")


def paste(page, name, text):
    cell(page, name).focus()
    page.evaluate(PASTE, text)


def save(page):
    page.get_by_role("button", name="Save").click()


@pytest.fixture
def heat_map(new_page, site, league, ada):
    page = cast.sign_in_page(new_page(), site, ada)
    page.goto(site.url + reverse("edit-food", args=[league.slug, cast.food(league).id]))
    return page


def test_keys_move_and_shades_follow_the_typing(heat_map, league):
    cell(heat_map, "A1").focus()
    heat_map.keyboard.press("Enter")
    heat_map.keyboard.press("ArrowDown")
    expect(cell(heat_map, "A3")).to_be_focused()
    cell(heat_map, "A3").fill("0,5")
    expect(cell(heat_map, "A3").locator("..")).to_have_class("heat-0")
    save(heat_map)
    expect(heat_map.get_by_text("Hot Dogs is saved.")).to_be_visible()
    assert cast.food(league).chart.cells[2][0] == 50


def test_a_block_fills_from_the_focused_cell_with_or_without_its_labels(heat_map):
    blocks = {
        2: "4,5\t3\r\n2\t1\r\n",
        5: "C\tD\n4,5\t3\n2\t1",
        8: "8\t4,5\t3\n9\t2\t1",
        11: "\tC\tD\n11\t4,5\t3\n12\t2\t1",
        14: "Hot Dogs\nEat;C;D\n14;4,5;3\n15;2;1",
    }
    for row, text in blocks.items():
        paste(heat_map, f"C{row}", text)
        names = [f"{column}{number}" for number in (row, row + 1) for column in "CD"]
        assert [cell(heat_map, name).input_value() for name in names] == ["4,5", "3", "2", "1"]
    expect(heat_map.locator(".changed")).to_have_count(20)


def changed(page):
    return dict(page.locator(".changed").evaluate_all("all => all.map(e => [e.name, e.value])"))


def test_a_block_goes_where_its_letters_and_numbers_say(heat_map):
    letters = "MNOPQRSTUVWX"
    blocks = {
        "\t".join(letters) + "\n" + "\t".join(["0.11"] * 12): [f"{x}1" for x in letters],
        "13\t0.11\n14\t0.11": ["A13", "A14"],
        "Eat\tc\tK\n20\t0.11\t0.11\n7\t0.11\t0.11": ["C20", "K20", "C7", "K7"],
        "22" + "\t0.11" * 24: [f"{x}22" for x in "ABCDEFGHIJKL" + letters],
    }
    filled = {}
    for text, names in blocks.items():
        paste(heat_map, "A1", text)
        filled |= dict.fromkeys(names, "0.11")
        assert changed(heat_map) == filled
        expect(cell(heat_map, names[0])).to_be_focused()


def test_a_block_whose_labels_do_not_fit_the_chart_is_refused_whole(heat_map):
    blocks = {
        "25\t1\n26\t1": "“26” is not a row number from 1 to 25",
        "M\tM\n1\t1": "column M twice",
        "\tM\n3\t1\n3\t2": "row 3 twice",
        "\tM\n3\t1\t1": "more columns than column letters",
        "M\tN\n": "no amounts",
    }
    for text, reason in blocks.items():
        paste(heat_map, "A1", text)
        expect(heat_map.locator("#heat-status")).to_contain_text(reason)
    assert changed(heat_map) == {}


def questions(page):
    """Answers each question with No, and collects their kinds."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    return asked


def test_pasted_cells_are_not_left_without_a_question(heat_map):
    asked = questions(heat_map)
    cell(heat_map, "C3").click()
    paste(heat_map, "C3", "1\t99")
    heat_map.get_by_role("link", name="Import").click()
    with heat_map.expect_event("dialog"):
        heat_map.evaluate("location.reload()")
    assert asked == ["confirm", "beforeunload"]
    save(heat_map)
    expect(heat_map.get_by_text("Nothing is saved yet")).to_be_visible()
    heat_map.wait_for_load_state()
    heat_map.get_by_role("link", name="Cancel").click()
    assert asked == ["confirm", "beforeunload", "confirm"]
    expect(cell(heat_map, "D3")).to_have_value("99.00")


@pytest.mark.parametrize("name", ["new-food", "new-event-chart", "new-push-chart", "new-eater"])
def test_an_editor_asks_once_before_leaving_and_only_after_typing(
    new_page, site, league, ada, name
):
    page, asked = cast.sign_in_page(new_page(), site, ada), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    for typing, expected in (("", []), ("Bees", ["confirm"])):
        page.goto(site.url + reverse(name, args=[league.slug]))
        cell(page, "name").press_sequentially(typing)
        page.get_by_role("link", name="Cancel").click()
        expect(page.get_by_role("link", name="Cancel")).to_have_count(0)
        assert asked == expected


def test_a_whole_chart_fits_only_from_the_first_cell(heat_map, league):
    text = "\n".join(f"{row}" + "\t1,25" * 24 for row in range(1, 26))
    paste(heat_map, "B1", text)
    expect(heat_map.get_by_text("from B1 there is room for 25 rows by 23 columns")).to_be_visible()
    expect(heat_map.locator(".changed")).to_have_count(0)
    paste(heat_map, "A1", text)
    save(heat_map)
    expect(heat_map.get_by_text("Hot Dogs is saved.")).to_be_visible()
    assert cast.food(league).chart.cells == ((125,) * 24,) * 25


@pytest.mark.parametrize("scripts", [True, False])
def test_an_event_chart_is_written_row_by_row(new_page, site, league, ada, scripts):
    page = cast.sign_in_page(new_page(java_script_enabled=scripts), site, ada)
    page.goto(site.url + reverse("new-event-chart", args=[league.slug]))
    first, second = (page.get_by_role("group", name=f"Row {n}") for n in (1, 2))
    first.get_by_label("What happens").fill("Buzzes.")
    page.get_by_role("button", name="Add a row").click()
    expect(second.get_by_label("From")).to_be_focused()
    page.get_by_label("Name").fill("bees")
    for name, text in {"from": "91", "to": "100", "text": "Stung."}.items():
        cell(second, name).fill(text)
    expect(cell(second, "amount")).to_be_visible(visible=not scripts)
    cell(second, "effect").select_option("percent")
    cell(second, "amount").fill("-5")
    expect(cell(second, "minutes")).to_be_visible(visible=not scripts)
    save(page)
    expect(second).to_contain_text("two rows cover 91–100")
    cell(first, "to").fill("90")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="91–100 Stung. −5% of the total.")).to_be_visible()
