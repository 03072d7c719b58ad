"""Every page, for a screen reader and at both widths, with each name as long as it may be."""

from django.urls import reverse

from tests import cast
from tests.access.table import ADMITS, READABLE
from tests.access.world import World
from tests.contests.keypad.table import at_table
from tests.contests.typed.typist import forty
from tests.rig.axe import serious_violations
from tests.rig.browser import NEXT_PAINT

FILES = (".csv", ".svg", ".png", ".zip", ".ics", ".json", ".webmanifest")
NOT_PAGES = (*FILES, "worth/", "showcase/", "healthz")
STICKING_OUT = """
    document.documentElement.scrollWidth > innerWidth && [...document.querySelectorAll("main *")]
        .filter(each => !each.closest(".scroll") && each.getBoundingClientRect().right > innerWidth)
        .slice(-2).map(each => each.outerHTML.slice(0, 60)).join() + "."
"""
# Long names may break anywhere, and a squeezed table must not do the same to a number.
BROKEN_WORDS = r"""() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    const range = new Range();
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/(?<!\S)[\w.]{2,10}(?!\S)/g)) {
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            const tops = [...range.getClientRects()].filter(box => box.width).map(box => box.top);
            if (new Set(tops).size > 1) broken.push(word[0]);
        }
    }
    return broken.slice(0, 4).join();
}"""


def longest(text, limit):
    return f"{text}<i>".ljust(limit, "W") if limit > 30 else text.ljust(limit, "W")


def faults_on(page):
    page.evaluate(NEXT_PAINT)
    if culprits := page.evaluate(STICKING_OUT):
        yield f"is too wide: {culprits}"
    if words := page.evaluate(BROKEN_WORDS):
        yield f"breaks words: {words}"
    yield from serious_violations(page)


def test_no_page_overflows_or_has_a_serious_violation(site, new_page):
    world, looks = World(name=longest), [(390, "dark"), (1440, "light")]
    doors = [door for door in READABLE if not door.route.endswith(NOT_PAGES)]
    doors = [door for door in doors if not door.route.startswith("api/")]
    others = [world.scheduled, world.locked, world.finished, world.void, forty(world, longest)]
    visits = {
        "host": [world.path(d) for d in doors if d.read != "anyone" and "host" in ADMITS[d.read]]
        + [contest.get_absolute_url() for contest in others]
        + [reverse("keypad", args=[at_table(cast.scheduled(world.league, size=2)).pk])],
        "member": [world.stable.get_absolute_url(), world.locked.get_absolute_url()],
        "owner": [world.path(door) for door in doors if door.read == "owner"],
        "stranger": [world.path(door) for door in doors if door.read == "anyone"] + ["/missing/"],
    }
    faults = []
    for role, paths in visits.items():
        page = new_page(reduced_motion="reduce")
        if user := world.user(role):
            cast.sign_in_page(page, site, user)
        for path in paths:
            page.goto(site.url + path)
            for width, scheme in looks:
                page.set_viewport_size({"width": width, "height": 900})
                page.emulate_media(color_scheme=scheme)
                faults += [f"{path} at {width}, {scheme}, {fault}" for fault in faults_on(page)]
            looks.reverse()  # The next page opens in the look that this one ended in.
        page.close()
    assert sum(map(len, visits.values())) > 70
    assert not faults, "\n".join(faults)


def test_that_check_finds_one_faint_figure_and_one_nameless_button_in_a_long_table(new_page):
    rows = ["<tr><td>12.50<td><button>Edit</button>"] * 20
    rows[7] = "<tr style='background: #222'><td>12.50<td><button>Edit</button>"
    rows[11] = "<tr><td>12.50<td><button></button>"
    page = new_page()
    page.set_content(f"<html lang=en><title>Totals</title><table>{''.join(rows)}</table>")
    assert serious_violations(page) == [
        "button-name: <button></button>",
        "color-contrast: <td>12.50</td>",
    ]


def test_a_contest_can_be_set_up_and_played_by_keyboard_alone(site, new_page, league, hana):
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(site.url + league.get_absolute_url())
    for label in ("New contest", "Lock the field and shuffle"):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == label:
                break
        with page.expect_navigation():
            page.keyboard.press("Enter")
    page.keyboard.press("e")
    page.wait_for_selector(".podium")
    assert league.contests.finished().count() == 1
