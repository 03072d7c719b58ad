"""The main job in WebKit, from signing in to the podium."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from charts.pieces.amount import format_amount
from contests.models import Contest
from tests import cast
from tests.browser.test_score_sheet import MEASURE
from tests.rig.server import PATIENCE
from tests.rig.webkit import display, new_window  # noqa: F401

# Selenium warns of a call that it makes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


def wait_for(window, selector, by=By.CSS_SELECTOR):
    """The first such element that is shown."""

    def shown(_):
        found = window.find_elements(by, selector)
        return next((each for each in found if each.is_displayed()), None)

    return WebDriverWait(window, PATIENCE, 0.1).until(shown, f"{selector} never appeared")


def press(window, label):
    wait_for(
        window, f"//main//*[self::a or self::button][starts-with(., '{label}')]", By.XPATH
    ).click()


def sheet_in(window):
    script = f"const measure = \n{MEASURE}; requestAnimationFrame(() => arguments[0](measure()))"
    return window.execute_async_script(script)


def totals_in(window):
    script = "return [...document.querySelectorAll('.sheet td.total')].map(td => td.textContent)"
    return [total.strip() for total in window.execute_script(script)]


def test_a_host_plays_a_contest_while_a_phone_and_the_big_screen_follow(site, league, new_window):  # noqa: F811
    host, phone, television = new_window(1280, 900), new_window(450, 900), new_window(1280, 760)
    host.get(f"{site.url}/leagues/{league.slug}/?watch={league.watch_token}")
    wait_for(host, "Sign in", By.LINK_TEXT).click()
    wait_for(host, "[name=username]").send_keys("Hana")
    wait_for(host, "[name=password]").send_keys(cast.PASSWORD)
    press(host, "Sign in")
    press(host, "Set up the first contest")
    press(host, "Lock the field")
    press(host, "Share")
    phone.get(wait_for(host, "#share-url").get_attribute("value"))
    press(host, "Close")
    television.get(f"{site.url}/leagues/{league.slug}/screen/?watch={league.watch_token}")

    contest = Contest.objects.get()
    steps = [("Next turn", 1), ("Draw a card", 1), *[("Next minute", n) for n in range(1, 7)]]
    for button, minute in steps:
        wait_for(host, "#controls:not(.htmx-request)")
        press(host, button)
        wait_for(host, f"#frame:not([data-revision='{contest.revision}']) #sheet")
        contest.refresh_from_db()
        for window in (host, phone, television):
            wait_for(window, f"#frame[data-revision='{contest.revision}'] #sheet")
            seen = sheet_in(window)
            assert seen["cut"] == []
            assert {str(minute), "TOTAL"} <= set(seen["whole"])

    press(host, "Play to end")
    for window in (host, phone, television):
        wait_for(window, ".podium")
    stored = [entry.total for entry in contest.entries.order_by("seat")]
    for window in (host, phone, television):
        assert totals_in(window) == [*map(format_amount, stored)]
    assert television.execute_script("return document.documentElement.scrollHeight <= innerHeight")
    wait_for(phone, "Replay", By.LINK_TEXT)
