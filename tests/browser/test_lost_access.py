"""Pages that are open when their visitor's access changes, or their contest is deleted."""

from contextlib import suppress

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import Error, expect

from contests.league import archiving
from contests.seasons.stables.models import Draft
from roster.leagues import members
from roster.leagues.settings import change_settings, revoke_watch_link
from roster.models import Role, Visibility
from tests import cast
from tests.rig.server import wait_for


def expect_reason(page, text):
    """Runs the page's timers, so that it polls, until it says this."""

    def says_so():
        with suppress(Error):  # The page may be loading afresh.
            page.clock.fast_forward(15_000)
        page.wait_for_timeout(200)
        return page.locator("main").get_by_text(text).count()

    wait_for(says_so, text)


@pytest.fixture
def cohost(league):
    return cast.member(league, "Cora", Role.HOST)


@pytest.fixture
def paths(league, contest):
    home, season = (
        league.get_absolute_url(),
        cast.season(league, draft=Draft(eaters_each=2, starts_each=2)),
    )
    return {
        "contest": contest.get_absolute_url(),
        "home": home,
        "screen": f"{home}screen/",
        "draft": f"{season.get_absolute_url()}draft/",
    }


@pytest.fixture
def open_page(site, new_page, league):
    def open_as(user, path):
        page = cast.sign_in_page(new_page(), site, user) if user else new_page()
        page.clock.install()
        page.goto(site.url + path + ("" if user else f"?watch={league.watch_token}"))
        return page

    return open_as


def seat_of(user):
    return user.memberships.get().pk


@pytest.mark.parametrize("name", ["contest", "home", "screen", "draft"])
def test_a_removed_member_loses_the_page_and_is_told_why(
    open_page, league, hana, max_, paths, name
):
    page = open_page(max_, paths[name])
    members.remove(league, seat_of(max_), hana)
    expect_reason(page, "You are no longer in this league")
    expect(page.locator("#frame, #today, #show, #room")).to_have_count(0)


@pytest.mark.parametrize("name", ["contest", "home", "draft"])
def test_a_demoted_host_loses_a_hosts_buttons(open_page, league, hana, cohost, paths, name):
    page = open_page(cohost, paths[name])
    members.change_role(league, seat_of(cohost), Role.MEMBER, hana)
    expect_reason(page, "Your role in Thursday Gluttons is now member.")
    expect(page.get_by_role("link", name="Settings")).to_have_count(0)


@pytest.mark.parametrize("change", ["revoked", "private", "deleted"])
def test_a_spectator_is_told_that_the_league_is_closed(open_page, league, hana, contest, change):
    page = open_page(None, contest.get_absolute_url())
    if change == "revoked":
        revoke_watch_link(league, league.watch_token, hana)
    elif change == "private":
        change_settings(league, {"visibility": Visibility.MEMBERS}, hana)
    else:
        archiving.delete_for_good(league)
    expect_reason(page, "deleted" if change == "deleted" else "Your watch link has ended")
    expect(page.locator("#frame")).to_have_count(0)


@pytest.mark.parametrize("change", ["signed out", "archived"])
def test_a_refused_button_gives_the_real_reason(site, new_page, league, hana, contest, change):
    page = cast.sign_in_page(new_page(), site, hana)
    page.route("**/stream*", lambda route: route.abort())
    page.goto(site.url + contest.get_absolute_url())
    if change == "archived":
        archiving.archive(league, hana)
    else:
        Session.objects.all().delete()
    page.get_by_role("button", name="Draw a card").click()
    page.locator("main [role=alert]", has_text=f"been {change}.").wait_for()
    expect(page.locator("#controls")).to_have_count(0)
    assert not contest.draws.exists()


def test_deleting_a_contest_takes_its_host_and_its_spectators_to_the_league(
    site, new_page, open_page, league, hana
):
    contest = cast.scheduled(league)
    host = cast.sign_in_page(new_page(), site, hana)
    with host.expect_response("**/stream*"):
        host.goto(site.url + contest.get_absolute_url())
    spectator = open_page(None, contest.get_absolute_url())

    def slow_link(route):
        answer = route.fetch(max_redirects=0)
        expect_reason(spectator, "Boardwalk Classic has been deleted.")
        route.fulfill(response=answer)

    host.route("**/cancel/", slow_link)
    host.on("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Delete").click()
    expect(host.get_by_role("status")).to_have_text("Boardwalk Classic is off the calendar.")
    assert spectator.url == site.url + league.get_absolute_url()


def test_declining_the_question_deletes_nothing(site, new_page, league, hana):
    contest = cast.scheduled(league)
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(site.url + contest.get_absolute_url())
    page.get_by_role("button", name="Delete").click()  # Playwright declines every question.
    page.get_by_role("button", name="Lock and shuffle").click()
    expect(page.get_by_text("take your marks")).to_be_visible()
