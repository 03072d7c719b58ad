import re
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.db import connection
from playwright.sync_api import expect

from roster.accounts.lifecycle import reset_path
from roster.leagues.invites import make_invite
from roster.models import Role
from tests import cast
from tests.gurgitate_site.probe.calling import browser_at, get, probe, submit
from tests.rig.server import current_database_url, wait_for

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_the_log_tells_what_happened_and_no_token(league, hana):
    invite, reset = make_invite(league, Role.MEMBER, timedelta(days=1), hana), reset_path(hana)
    join, link = invite.get_absolute_url(), f"?watch={league.watch_token}"
    with probe(slow_seconds=0) as server, browser_at(server) as browser:
        assert browser.get(f"{join}fail/{link}&next={quote(reset, '')}").status_code == 500
        browser.get(reset)
        browser.get(f"/jion/{invite.token}/")
        submit(browser, f"{join}sign-in/", username="my-password", password="Hana")
        browser.post(join + link, content=bytes(500_001))
        for _ in range(30):
            browser.get(join + link, headers={"Host": "elsewhere.invalid"})
    log = server.output
    for secret in (invite.token, league.watch_token, reset.split("/")[-2], "my-password"):
        assert secret not in log
    for said in (
        "has started",
        "Internal Server Error: /join/[hidden]",
        "Slow: GET /reset/<uidb64>/<token>/",
        "New login failure by 127.0.0.1",
        "Refused POST /join/<str:token>/",
        "has stopped",
    ):
        assert said in log
    assert log.count("Traceback") == 1
    assert log.count("Invalid HTTP_HOST") == 10


def test_an_outage_is_a_styled_503_and_a_line_in_the_log(data_folder, league, contest, hana):
    road = data_folder / "road"
    road.symlink_to(connection.settings_dict["HOST"])
    url = re.sub("host=[^&]*", f"host={road}", current_database_url())
    server = probe(env={"DATABASE_URL": url})
    home = league.get_absolute_url()
    with server, browser_at(server, cookies=cast.session_cookie(hana)) as browser:
        road.rename(data_folder / "closed")
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        for path in (home, contest.get_absolute_url(), "/nowhere/", "/healthz"):
            page = browser.get(path)
            assert page.status_code == 503
            assert "Sign in" not in page.text
            assert "cannot reach its database" in page.text
        assert browser.get("/static/css/base.css").status_code == 200
        (data_folder / "closed").rename(road)
        wait_for(lambda: browser.get(home).status_code == 200, "the site to return")
    assert "cannot reach its database" in server.output
    assert "The database answers again" in server.output
    assert "Traceback" not in server.output


def test_an_expired_sign_in_is_a_message_and_never_a_swapped_page(site, new_page, hana):
    assert get(site, "/account/").status_code == 302
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(f"{site.url}/account/")
    before = page.inner_text("main")
    page.context.clear_cookies()
    page.evaluate("htmx.ajax('GET', '/account/', 'main')")
    expect(page.locator("#toast")).to_contain_text("You have been signed out")
    assert page.inner_text("main") == before
