import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from contests.models import Contest
from contests.revisions import contest_write, publish
from tests import cast

LONDON = {"timezone_id": "Europe/London", "locale": "en-GB"}
EVENING = datetime(2097, 7, 5, 0, tzinfo=UTC)
FIRST_PAINT = """
    const look = () => (window.painted = document.querySelector("time")?.textContent)
        || requestAnimationFrame(look);
    requestAnimationFrame(look);
"""


@pytest.fixture
def contest(league):
    league.time_zone = "America/New_York"
    league.save()
    return move(cast.scheduled(league), EVENING)


def move(contest, start):
    with contest_write(contest.pk) as stored:
        stored.starts_at = start
        publish(stored, "starts_at")
    return Contest.objects.get(pk=contest.pk)


def test_times_are_the_viewers_from_the_first_paint_and_a_tap_gives_the_leagues(
    site, new_page, league, contest, hana
):
    page = cast.sign_in_page(new_page(**LONDON, has_touch=True), site, hana)
    page.add_init_script(FIRST_PAINT)
    page.goto(site.url + league.get_absolute_url())
    assert page.wait_for_function("window.painted").json_value() == "Fri 5 Jul 2097, 1:00 a.m. BST"
    page.locator(".tile time").tap()
    expect(page.locator("#toast")).to_have_text("In New York: Thu 4 Jul, 8:00 p.m. EDT")

    move(contest, EVENING + timedelta(days=180))
    page.evaluate("htmx.ajax('GET', '', {target: '#today', select: '#today', swap: 'morph'})")
    expect(page.locator(".tile time")).to_have_text("Wed 1 Jan 2098, 12:00 a.m. GMT")

    page.goto(site.url + contest.get_absolute_url())
    move(contest, EVENING + timedelta(hours=12))
    expect(page.locator(".contest-links time")).to_have_text("Fri 5 Jul 2097, 1:00 p.m. BST")

    page.goto(f"{site.url}/leagues/{league.slug}/seasons/new/")
    page.get_by_label("First contest").fill("2097-03-20")  # Only New York is on summer time.
    page.get_by_label("Time, in America/New York").fill("21:30")
    expect(page.get_by_text("For you: Thu 21 Mar, 1:30 a.m. GMT")).to_be_visible()

    local = cast.sign_in_page(new_page(timezone_id="America/Toronto"), site, hana)
    local.goto(site.url + league.get_absolute_url())
    expect(local.locator(".tile time:not([tabindex])")).to_have_text(re.compile("8:00 a.m. EDT"))


def test_a_countdown_is_right_on_a_wrong_clock_after_back_and_after_sleep(
    site, new_page, contest, hana
):
    move(contest, timezone.now() + timedelta(hours=5, minutes=59))
    page = cast.sign_in_page(new_page(), site, hana)
    timer, right = page.get_by_role("timer"), re.compile(r"^5:5\d:\d\d$")
    page.clock.set_system_time(timezone.now() - timedelta(days=3))
    page.goto(site.url + contest.get_absolute_url())
    expect(timer).to_have_text(right)

    page.clock.set_system_time(timezone.now() + timedelta(hours=2))
    page.wait_for_event("response", lambda response: response.request.method == "HEAD")
    expect(timer).to_have_text(right)

    def as_cached_an_hour_ago(route):
        then = int(timezone.now().timestamp()) - 3600
        html = re.sub(r'(server-time" content=")\d+', rf"\g<1>{then}", route.fetch().text())
        route.fulfill(body=html, content_type="text/html")

    other = cast.sign_in_page(new_page(), site, hana)
    other.goto(site.url + contest.get_absolute_url())
    other.goto(f"{site.url}/rules/")
    other.route(site.url + contest.get_absolute_url(), as_cached_an_hour_ago)
    other.go_back()
    expect(other.get_by_role("timer")).to_have_text(right)
