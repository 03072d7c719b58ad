"""Editors after the Back button, in a browser that keeps pages alive and in one that does not."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests import cast
from tests.rig.browser import launch


@pytest.fixture(scope="module", params=[True, False], ids=["cache on", "cache off"])
def keeps_pages(request):
    return request.param


@pytest.fixture(scope="module")
def browser(browser, keeps_pages):
    """Playwright turns the back/forward cache off, though people's browsers have it on."""
    if not keeps_pages:
        yield browser
        return
    with launch(
        browser.browser_type,
        args=["--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    ) as chromium:
        yield chromium


@pytest.fixture
def page(new_page, site, hana):
    return cast.sign_in_page(new_page(), site, hana)


@pytest.fixture
def go_back(page, keeps_pages):
    """Goes back, and checks that the page came from the cache only if that is on."""
    page.add_init_script(
        "addEventListener('pageshow', (event) => (document.body.dataset.kept = event.persisted))"
    )

    def go():
        page.go_back(wait_until="commit")
        expect(page.locator("body")).to_have_attribute("data-kept", str(keeps_pages).lower())

    return go


def editor(league, kind):
    """An editor's address, an input of it, a mistake to type there, and a reader of that value."""
    eater, food = league.eaters.first(), cast.food(league).id
    charts = league.box.charts
    event, push = charts.get(name="weather"), charts.get(name="Bites")
    name, pk, field, mistake, read = {
        "eater": ("edit-eater", eater.pk, "bio", "Oops.", lambda: league.eaters.first().bio),
        "food": ("edit-food", food, "X25", "0.01", lambda: cast.food(league).chart.cells),
        "event": ("edit-chart", event.pk, "text", "Oops.", lambda: charts.get(pk=event.pk).rows),
        "push": ("edit-chart", push.pk, "result", "+9", lambda: charts.get(pk=push.pk).rows),
    }[kind]
    return reverse(name, args=[league.slug, pk]), f"[name={field}] >> nth=0", mistake, read


def save(page):
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".note.success")).to_be_visible()
    page.wait_for_load_state()


@pytest.mark.parametrize("kind", ["eater", "food", "event", "push"])
def test_a_saved_mistake_is_undone_by_going_back_and_retyping(page, go_back, site, league, kind):
    path, field, mistake, read = editor(league, kind)
    before = read()
    page.goto(site.url + path)
    old = page.locator(field).input_value()
    page.locator(field).fill(mistake)
    save(page)
    assert read() != before
    go_back()
    page.locator(field).fill(old)
    save(page)
    assert read() == before


def test_an_editor_that_was_saved_is_left_again_without_a_question(page, go_back, site, league):
    path, field, mistake, _ = editor(league, "food")
    page.goto(site.url + path)
    page.locator(field).fill(mistake)
    save(page)
    go_back()
    page.get_by_role("link", name="Cancel").click()
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()


def test_an_abandoned_setting_that_back_shows_again_is_still_unsaved(page, go_back, site, league):
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    page.goto(f"{site.url}{league.get_absolute_url()}settings/")
    page.get_by_label("Members only").check()
    for _ in range(2):
        page.get_by_role("link", name="People").click()
        page.wait_for_url("**/people/")
        go_back()
        expect(page.get_by_label("Members only")).to_be_checked()
        expect(page.get_by_text("Your changes on this page are not saved yet.")).to_be_visible()
    assert len(questions) == 2


def test_a_rating_is_put_back_after_leaving_the_grid_and_returning(page, site, league):
    key = cast.food(league).key
    eater = league.eaters.rated_for(cast.food(league)).first()
    page.goto(f"{site.url}/leagues/{league.slug}/eaters/ratings/")
    cell = page.get_by_label(f"{eater.name}, Hot Dogs")

    def enter(text):
        cell.fill(text)
        cell.press("Enter")
        expect(cell.locator("..")).to_contain_class("saved")

    enter("A-X")
    page.get_by_role("link", name=eater.name).click()
    page.wait_for_url(f"**/eaters/{eater.pk}/")
    page.go_back()
    expect(cell).to_have_value("A-X")
    enter(eater.ratings[key])
    assert league.eaters.get(pk=eater.pk).ratings == eater.ratings


def test_going_back_to_a_seasons_set_up_unticks_nobody_else(page, site, league):
    season = cast.season(league)
    page.goto(site.url + reverse("edit-season", args=[league.slug, season.pk]))
    page.locator("[name=eaters]").first.uncheck()
    save(page)
    kept = set(season.eaters.all())
    page.go_back()
    save(page)
    assert set(season.eaters.all()) == kept
