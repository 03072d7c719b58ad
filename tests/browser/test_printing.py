"""Every layout, printed by Chromium."""

import re

import pytest
from playwright.sync_api import expect

from charts.contents import contents
from charts.editor import editing
from contests.seasons.actions import void_contest
from tests import cast
from tests.contests.printing import extremes

PAPERS = {"A4": (595, 842), "Letter": (612, 792)}

# Whatever reaches outside its cell, its card or its sheet, or is wider than A4 and Letter share.
SPILLS = """() => {
  const found = [], range = document.createRange(), mm = 96 / 25.4;
  for (const paper of document.querySelectorAll(".paper")) {
    const room = (paper.matches(".landscape") ? 259 : 190) * mm + 1;
    if (paper.scrollWidth > room) found.push("a sheet is too wide");
    const texts = document.createTreeWalker(paper, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (!text.data.trim()) continue;
      range.selectNode(text);
      const holder = text.parentElement.closest("td, th, .action-card, .cutout, .paper");
      const a = range.getBoundingClientRect(), b = holder.getBoundingClientRect();
      // A font's own box stands a little taller than its line, with no ink up there.
      const slack = a.height / 8;
      if (a.left < b.left - 0.5 || a.right > b.right + 0.5) found.push(text.data);
      if (a.top < b.top - slack || a.bottom > b.bottom + slack) found.push(text.data);
    }
  }
  return found.slice(0, 5);
}"""


@pytest.fixture
def visit(new_page, site, league):
    """Opens a layout. Those with the same options take turns in one tab."""
    tabs, home = {}, f"{site.url}/leagues/{league.slug}/print/"

    def open_layout(path, **options):
        if (page := tabs.get(repr(options))) is None:
            page = tabs[repr(options)] = new_page(**options)
            page.goto(f"{home}?watch={league.watch_token}")
        page.emulate_media(media="null")
        page.goto(site.url + path if path.startswith("/") else home + path)
        page.evaluate("document.fonts.ready")
        return page

    return open_layout


def printed(page, paper):
    """The size of each page of the PDF, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(format=paper))
    return [(float(width), float(height)) for width, height in boxes]


def check(page, sheets, *, landscape=False):
    page.emulate_media(media="print")
    assert page.evaluate(SPILLS) == []
    for paper, size in PAPERS.items():
        expected = pytest.approx(size[::-1] if landscape else size, abs=2)
        assert printed(page, paper) == [expected] * sheets, paper


def test_the_starter_box_prints_whole_on_a4_and_letter(visit, finished):
    check(visit("eaters/"), 7)
    check(visit("rules/"), 1)
    check(visit("deck/"), 7)
    check(visit("events/"), 5)
    check(visit("foods/"), 17, landscape=True)
    check(visit(f"/contests/{finished.pk}/print/cards/"), 2)
    check(visit(f"/contests/{finished.pk}/print/"), 1, landscape=True)
    for minutes, sheets in {2: 1, 11: 1, 12: 2, 30: 3}.items():
        check(visit(f"sheet/?minutes={minutes}"), sheets, landscape=True)


def test_the_longest_names_and_largest_amounts_are_not_clipped(visit, league, hana):
    feast = extremes.add_food(league)
    extremes.replace_roster(league, [feast, *contents(league.box).menu])
    contest = extremes.tied_contest(league, feast.name)
    check(visit("eaters/"), 3)
    check(visit(f"/contests/{contest.pk}/print/cards/"), 3)
    check(visit(f"foods/{feast.id}/"), 1, landscape=True)
    check(visit(f"sheet/?food={feast.id}"), 3, landscape=True)
    check(visit(f"/contests/{contest.pk}/print/"), 6, landscape=True)
    void_contest(contest.pk, reason="W" * 200, by=hana)
    check(visit(f"/contests/{contest.pk}/print/"), 6, landscape=True)


@pytest.mark.parametrize("amount", ["9.99", "99.99", "999.99", "9999.99"])
def test_figures_of_every_width_fit_their_boxes(visit, league, amount):
    food = extremes.add_food(league, minutes=10, amount=amount)
    extremes.replace_roster(league, [food], size=2)
    contest = cast.step(cast.locked(league, food.name), "end")
    check(visit(f"foods/{food.id}/"), 1, landscape=True)
    page = visit(f"/contests/{contest.pk}/print/")
    check(page, page.locator(".paper").count(), landscape=True)


def test_an_event_chart_too_long_for_a_sheet_runs_on_to_more(visit, league):
    rows = [{"from": n, "to": n, "text": "Chews. " * 20, "effect": "none"} for n in range(1, 101)]
    with editing(league.box, None) as editor:
        editor.put_events({"mid": rows, "wall": rows})
    page = visit("events/")
    page.emulate_media(media="print")
    assert page.evaluate(SPILLS) == []
    assert all(len(printed(page, paper)) >= 11 for paper in PAPERS)


def test_a_dark_colour_scheme_prints_exactly_as_a_light_one(visit, finished):
    for path in (f"/contests/{finished.pk}/print/", "events/", "deck/"):
        pages = [visit(path, color_scheme=scheme) for scheme in ("light", "dark")]
        expect(pages[1].locator(".paper").first).to_have_css(
            "background-color", "rgb(255, 255, 255)"
        )
        for page in pages:
            page.emulate_media(media="print")
        assert pages[0].screenshot() == pages[1].screenshot()


def test_on_a_phone_the_paper_fits_and_print_and_back_work(visit):
    page = visit("", viewport={"width": 390, "height": 844})
    page.get_by_label("Food").select_option(label="Cannoli · 6 minutes")
    page.get_by_role("button", name="Blank score sheet").click()
    expect(page.locator(".particulars")).to_contain_text("6 minutes")
    page.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("Printed")
    expect(page.locator(".paper")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Print and play")
