import pytest
from playwright.sync_api import expect

from charts.pieces.rating import Rating
from roster.eaters.forecasts import about
from tests import cast


@pytest.fixture
def open_grid(new_page, site, league):
    def open_for(user):
        page = cast.sign_in_page(new_page(), site, user)
        page.goto(f"{site.url}/leagues/{league.slug}/eaters/ratings/")
        return page

    return open_for


def cell(page, row=0, column=0):
    return page.locator("tbody tr").nth(row).locator("td").nth(column)


def type_in(page, text):
    cell(page).locator("input").focus()
    page.keyboard.type(text)


def first_rating(league):
    return league.eaters.order_by("key").first().ratings.get(cast.food(league).key)


def test_typing_shows_the_worth_and_enter_saves_and_moves_down(open_grid, league, ada):
    page = open_grid(ada)
    type_in(page, "a to w")
    expected = cast.food(league).forecast()[Rating.parse("A-W")]
    expect(cell(page)).to_have_text(f"{about(expected.total)} ± {about(expected.spread)}")
    page.keyboard.press("Enter")
    expect(cell(page).locator("input")).to_have_value("A-W")
    assert first_rating(league) == "A-W"
    page.keyboard.press("ArrowRight")
    expect(cell(page, 1, 1).locator("input")).to_be_focused()


def test_a_refusal_is_explained_in_its_cell(open_grid, league, ada):
    page, before = open_grid(ada), first_rating(league)
    type_in(page, "h-c\n")
    expect(cell(page)).to_contain_text("best grade first, C-H")
    expect(cell(page).locator("input")).to_have_value("h-c")
    assert first_rating(league) == before


@pytest.mark.parametrize("again", ["\n", "b-w\n"])
def test_the_second_admin_sees_the_others_value_and_keeps_their_own(
    open_grid, league, ada, hana, again
):
    first, second = open_grid(ada), open_grid(hana)
    type_in(first, "a-w\n")
    expect(cell(first).locator("input")).to_have_value("A-W")
    type_in(second, "b-w\n")
    expect(cell(second)).to_contain_text("Someone else just made this A-W")
    assert first_rating(league) == "A-W"
    type_in(second, again)
    expect(cell(second)).to_contain_class("saved")
    expect(cell(second).locator("input")).to_have_value("B-W")
    assert first_rating(league) == "B-W"


def fail_to_save(page, text, *, arrives):
    def drop(route):
        if arrives:
            route.fetch()
        route.abort()

    page.route("**/rating/", drop, times=1)
    type_in(page, f"{text}\n")
    expect(cell(page)).to_contain_text("Not saved")


def test_retyping_a_rating_that_failed_saves_it(open_grid, league, ada):
    page = open_grid(ada)
    fail_to_save(page, "B-W", arrives=False)
    type_in(page, "B-W\n")
    expect(cell(page)).to_contain_class("saved")
    assert first_rating(league) == "B-W"


def test_escape_undoes_a_save_whose_answer_was_lost(open_grid, league, ada):
    page, before = open_grid(ada), first_rating(league)
    fail_to_save(page, "b to w", arrives=True)
    assert first_rating(league) == "B-W"
    cell(page).locator("input").press("Escape")
    expect(cell(page)).to_contain_class("saved")
    assert first_rating(league) == before


def test_a_clash_that_was_never_shown_is_not_overridden(open_grid, league, ada, hana):
    first, second, held = open_grid(ada), open_grid(hana), []
    type_in(first, "a-w\n")
    expect(cell(first)).to_contain_class("saved")

    def hold(route):
        held.append(route)

    second.route("**/rating/", hold, times=1)
    type_in(second, "b-w\n")
    type_in(second, "c-w\n")
    expect(cell(second)).to_have_text("Saving…")
    held[0].continue_()
    expect(cell(second)).to_contain_text("Someone else just made this A-W")
    assert first_rating(league) == "A-W"


def test_typing_jose_ignores_the_accent(open_grid, ada):
    page = open_grid(ada)
    page.get_by_label("Search eaters").fill("jose b")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody th")).to_contain_text("José")


def test_a_league_with_no_eaters_is_offered_an_import(open_grid, league, ada):
    league.eaters.all().delete()
    expect(open_grid(ada).get_by_role("link", name="Import a spreadsheet")).to_be_visible()
