"""The score sheet, measured: the minute in play is in view, and no figure is part-covered."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import cast
from tests.browser.test_contest import caught_up
from tests.contests.printing import extremes
from tests.rig.browser import NEXT_PAINT

MEASURE = Path(__file__).with_name("measure_sheet.js").read_text()
# Scrolls by a few pixels, measures while a column is half way, and waits for the sheet to move on.
NUDGE = f"""async () => {{
    const sheet = document.getElementById("sheet-scroll"), measure = \n{MEASURE};
    const wanted = sheet.scrollLeft + 5, end = sheet.scrollWidth - sheet.clientWidth;
    sheet.scrollLeft = wanted;
    await {NEXT_PAINT};
    const seen = measure();
    for (let n = 0; n < 60 && wanted < end && sheet.scrollLeft === wanted; n++) await {NEXT_PAINT};
    return seen;
}}"""
WIDTHS = (320, 390, 600, 859, 860, 1024, 1280, 1366, 1920)


@pytest.fixture
def visit(new_page, site, league):
    def open_page(path, width=1280, height=800):
        page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        page.goto(f"{site.url}{path}{'&' if '?' in path else '?'}watch={league.watch_token}")
        page.evaluate("document.fonts.ready")
        return page

    return open_page


def lasting(league, minutes, amount="33.83"):
    """A locked contest of this length, whose eaters have the longest names."""
    food = extremes.add_food(league, minutes=minutes, amount=amount)
    extremes.replace_roster(league, [food], size=4)
    return cast.locked(league, food.name)


def play_into(contest, minute):
    """Plays whole minutes, and then the first turn of this one."""
    for _ in range(minute - 1):
        cast.step(contest, "minute")
    cast.step(contest, "turn")


def check(page, *columns):
    page.evaluate(NEXT_PAINT)
    seen = page.evaluate(MEASURE)
    assert seen["cut"] == [], page.viewport_size
    assert {*map(str, columns), "TOTAL"} <= set(seen["whole"]), page.viewport_size
    return seen


def check_every_width(page, *columns):
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        check(page, *columns)


@pytest.mark.parametrize("minutes", [2, 10, 30])
def test_the_minute_in_play_is_whole_at_every_width_and_stage(visit, league, minutes):
    contest = lasting(league, minutes)
    page = visit(contest.get_absolute_url())
    check_every_width(page, 1)
    for minute in range(1, minutes + 1):
        cast.step(contest, "turn")
        caught_up(page, contest)
        check(page, *range(max(minute - 1, 1), minute + 1))
        if minute in {1, minutes // 2, minutes}:
            check_every_width(page, minute)
        cast.step(contest, "minute")
    caught_up(page, contest)
    check_every_width(page)
    check(page, minutes, "PUSH")


@pytest.mark.parametrize("minute", [1, 16])
def test_a_fresh_page_opens_on_the_minute_in_play_and_the_one_before(visit, league, minute):
    contest = lasting(league, 30)
    play_into(contest, minute)
    for width in (390, 860, 1280, 1920):
        page = visit(contest.get_absolute_url(), width)
        check(page, minute, *["CUM 15"] * (minute > 1))
        page.close()


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_scrolling_by_hand_reaches_every_figure_and_cuts_none(visit, league, width):
    contest = lasting(league, 30)
    play_into(contest, 12)
    page = visit(contest.get_absolute_url(), width)
    page.eval_on_selector("#sheet-scroll", "sheet => sheet.scrollLeft = 0")
    page.wait_for_function("() => !document.querySelector('thead .minute').matches('.covered')")
    reached = set(check(page, 1, 12)["whole"])
    for _ in range(24):
        assert page.evaluate(NUDGE)["cut"] == []
        seen = check(page, 12)
        reached.update(seen["whole"])
    assert len(seen["filled"]) > 20
    assert reached >= set(seen["filled"])


def test_a_reader_who_scrolls_back_is_left_there_until_they_return(visit, league):
    contest = lasting(league, 30)
    play_into(contest, 20)
    page = visit(contest.get_absolute_url())
    resting = page.eval_on_selector("#sheet-scroll", "sheet => sheet.scrollLeft")
    page.hover("#sheet-scroll")
    page.mouse.wheel(-5000, 0)
    expect(page.locator("#sheet-scroll")).to_have_js_property("scrollLeft", 0)
    check(page, 1, 20)
    play_into(contest, 2)
    caught_up(page, contest)
    check(page, 1, 21)
    page.eval_on_selector("#sheet-scroll", "(sheet, to) => sheet.scrollLeft = to", resting + 300)
    check(page, "CUM 21")
    cast.step(contest, "end")
    caught_up(page, contest)
    check(page, 30, "PUSH")


def test_a_figure_reached_by_keyboard_comes_into_view(visit, league):
    contest = lasting(league, 30)
    play_into(contest, 20)
    page = visit(contest.get_absolute_url(), 390)
    page.focus("#sheet-scroll")
    for minute in range(1, 21):
        page.keyboard.press("Tab")
        check(page, minute, 20)


def test_the_largest_figures_and_an_eat_off_are_whole(visit, league):
    food = extremes.add_food(league)
    extremes.replace_roster(league, [food])
    contest = extremes.tied_contest(league, food.name)
    check_every_width(visit(contest.get_absolute_url()), "EAT-OFF 5")
    last_card = visit(f"{contest.get_absolute_url()}replay/?at={contest.draw_count - 1}")
    check_every_width(last_card, "EAT-OFF 5")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_replay_follows_its_scrubber_both_ways(visit, league, width):
    contest = lasting(league, 30)
    moments = {}
    for minute in range(1, 31):
        moments[minute] = cast.step(contest, "turn").draw_count
        cast.step(contest, "minute")
    page = visit(f"{contest.get_absolute_url()}replay/", width)
    for minute in (25, 3, 30, 14):
        page.get_by_label("Cards drawn").fill(str(moments[minute]))
        expect(page.locator("#seen")).to_have_value(str(moments[minute]))
        check(page, minute, "PUSH" if minute == 30 else f"CUM {minute - 1}")


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (1080, 1920), (844, 390)])
def test_the_big_screen_shows_the_minute_in_play_whole(visit, league, size):
    contest = lasting(league, 30)
    play_into(contest, 16)
    page = visit(f"{league.get_absolute_url()}screen/", *size)
    check(page, 16)
    play_into(contest, 2)
    caught_up(page, contest)
    check(page, 17)
    page.set_viewport_size({"width": size[1], "height": size[0]})
    check(page, 17)
