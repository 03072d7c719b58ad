import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import Value
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from charts.models import Box, Chart, Food
from charts.pieces.card import ROWS
from charts.pieces.grade import GRADES
from contests.models import Contest
from contests.table.scene import Scene
from roster.leagues.settings import revoke_watch_link
from tests import cast
from tests.browser.test_broadcast import visit
from tests.browser.test_contest import caught_up
from tests.contests.keypad.table import at_table
from tests.stacked import banded, entry

TELEVISION = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
CUT_OFF = """() => [...document.querySelectorAll(".felt, .hero, .interval .panel")].flatMap(box => {
    const room = box.getBoundingClientRect();
    return [...box.querySelectorAll("h2, p, li, tr, .tag")].filter(each => {
        const own = each.getBoundingClientRect(), bottom = Math.min(room.bottom, innerHeight);
        const sticksOut = own.top < room.top || own.bottom > bottom || own.right > room.right;
        return own.height && (sticksOut || each.scrollHeight > own.height + 8);
    }).map(each => each.outerHTML.slice(0, 60));
})"""


def screen_of(league):
    return f"{league.get_absolute_url()}screen/"


def test_the_big_screen_follows_the_league_by_itself(new_page, site, league):
    page = new_page(viewport={"width": 1920, "height": 1080})
    visit(page, site, league, f"/leagues/{league.slug}/screen/")
    expect(page.get_by_text("No contest yet")).to_be_visible()
    contest = cast.locked(league, size=12)
    expect(page.get_by_text("take your marks")).to_be_visible()
    cast.step(contest, "end")
    expect(page.locator(".podium")).to_be_visible()
    cast.step(cast.locked(league, "Ribs", name="Rib Night"))
    type(contest).objects.filter(pk=contest.pk).update(ended_at="2001-01-01T00:00Z")
    expect(page.locator("h1")).to_have_text("Rib Night")
    assert page.evaluate("document.documentElement.scrollHeight") == 1080


def said(contest):
    return [line.text for line in Scene(contest, contest.game()).transcript()]


def test_two_lines_that_come_together_are_both_shown_in_order(site, new_page, league):
    contest = cast.step(cast.locked(league, size=4))
    page = visit(new_page(**TELEVISION), site, league, screen_of(league))
    shown = page.locator(".commentary li:visible span")
    expect(shown).to_have_text(said(contest)[-1:])
    new = []
    while len(new) < 2:
        heard = len(said(contest))
        contest = cast.step(contest, "turn")
        caught_up(page, contest)
        new = said(contest)[heard:]
    expect(shown).to_have_text([new[-1], new[-2]])
    later, earlier = (line.bounding_box() for line in shown.all())
    felt = page.locator(".felt").bounding_box()
    assert felt["y"] + felt["height"] <= earlier["y"] < later["y"] <= 720 - later["height"]


def test_the_qr_code_follows_a_new_link_without_loading_the_page(
    site, new_page, league, hana, contest
):
    page = cast.sign_in_page(new_page(), site, hana)
    with page.expect_response("**/qr.svg*") as old:
        page.goto(site.url + screen_of(league))
    old_code = old.value.body()
    page.evaluate("window.stayed = true")
    with page.expect_response("**/qr.svg*") as new:
        revoke_watch_link(league, league.watch_token, hana)
    assert new.value.body() != old_code
    assert page.evaluate("window.stayed")


def make_every_eater_level(league):
    """With one amount in every cell, and no event or push to change it, all share each title."""
    Food.objects.update(cells=[[500] * len(GRADES)] * ROWS)
    Chart.objects.filter(kind=Chart.Kind.EVENT).update(rows=banded([entry("none")]))
    Chart.objects.filter(kind=Chart.Kind.PUSH).update(rows=banded([{"result": "none"}]))
    Box.objects.update(edition=uuid4())
    league.eaters.update(name=Concat("name", Value(" Featherstonehaugh")))


@pytest.mark.parametrize("size", [3, 12])
@pytest.mark.parametrize("in_a_season", [False, True])
def test_a_shared_title_fits_on_every_scene(site, new_page, league, size, in_a_season):
    make_every_eater_level(league)
    if in_a_season:
        (contest,) = cast.contests_of(cast.season(league, ["Hot Dogs"], None, field_size=size))
        cast.lock(contest)
    else:
        contest = cast.locked(league, size=size)
    Contest.objects.update(title_at_stake="Spring", record_to_beat=1)
    cast.step(contest, "end")
    assert contest.entries.filter(place=1).count() == size
    page = new_page(**TELEVISION)
    for seconds in (0, 35, 70):
        Contest.objects.update(ended_at=timezone.now() - timedelta(seconds=seconds))
        visit(page, site, league, screen_of(league)).evaluate("document.fonts.ready")
        expect(page.locator(".announcement h2, .hero h2")).to_contain_text(
            re.compile("haugh and |12 eaters share")
        )
        assert page.evaluate(CUT_OFF) == []


def test_without_a_wake_lock_a_live_video_fills_the_window(site, new_page, league, hana):
    page = cast.sign_in_page(new_page(**TELEVISION), site, hana)
    page.add_init_script("delete Navigator.prototype.wakeLock")
    keypad = reverse("keypad", args=[at_table(cast.scheduled(league, size=2)).pk])
    for path in (screen_of(league), keypad):
        video = visit(page, site, league, path).locator("video")
        expect(video).to_have_js_property("videoWidth", 16)
        expect(video).to_have_js_property("paused", False)
        assert video.bounding_box() == {"x": 0, "y": 0, **TELEVISION["viewport"]}
