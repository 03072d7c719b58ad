"""What stands in for the features that iOS 15 and Chromium 87 lack. Here they are taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests import cast
from tests.rig.server import CHECKOUT


def rename_popovers(route):
    """Under another name, the browser knows nothing of them."""
    answer = route.fetch()
    route.fulfill(response=answer, body=re.sub("(?<!js/)popover", "popunder", answer.text()))


@pytest.fixture
def page(new_page, site, hana, finished):
    page = cast.sign_in_page(new_page(viewport={"width": 390, "height": 844}), site, hana)
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")
    files = [*CHECKOUT.glob("static/css/*.css"), *CHECKOUT.glob("static/js/*.js")]
    for file in (each for each in files if "popover" in each.read_text()):
        page.route(f"**/static/{file.parent.name}/{file.stem}*", rename_popovers)
    page.route(f"**{finished.get_absolute_url()}", rename_popovers)
    page.goto(site.url + finished.get_absolute_url())
    return page


def test_a_popover_opens_and_closes_without_the_browsers_help(page):
    downloads = page.locator("#downloads[popunder]")
    ways_to_close = [
        downloads.get_by_role("button", name="Close").click,
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(2, 2),
    ]
    for close in ways_to_close:
        expect(downloads).to_be_hidden()
        page.get_by_role("button", name="Download").click()
        downloads.get_by_role("heading").click()
        expect(downloads).to_be_in_viewport(ratio=1)
        close()
    expect(downloads).to_be_hidden()


def test_a_figure_opens_its_cards_on_a_page_where_there_are_no_dialogs(page):
    page.locator("td.push:not(.covered) a").first.click()
    page.wait_for_url("**/turns/10/*/")
    expect(page.locator(".hand")).to_be_visible()


@pytest.mark.parametrize(
    ("scheme", "path", "paper"),
    [
        ("light", "", "rgb(251, 245, 230)"),
        ("dark", "", "rgb(23, 18, 14)"),
        ("light", "screen/", "rgb(23, 18, 14)"),
    ],
)
def test_pages_follow_the_devices_colours_but_the_big_screen_is_dark(
    new_page, site, league, scheme, path, paper
):
    page = new_page(color_scheme=scheme)
    page.goto(f"{site.url}{league.get_absolute_url()}{path}?watch={league.watch_token}")
    expect(page.locator("body")).to_have_css("background-color", paper)
