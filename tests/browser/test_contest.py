import pytest
from playwright.sync_api import expect

from contests.models import Contest, Draw
from roster.accounts.owner import claim_path
from tests import cast
from tests.rig.browser import NEXT_PAINT

PHONE = {"viewport": {"width": 390, "height": 844}}


def caught_up(page, contest):
    contest.refresh_from_db()
    expect(page.locator("#frame")).to_have_attribute("data-revision", str(contest.revision))


def press(page, key):
    revision = page.get_attribute("#frame", "data-revision")
    with page.expect_response("**/contests/*/*/") as answer:
        page.keyboard.press(key)
    answer.value.finished()
    expect(page.locator("#frame")).not_to_have_attribute("data-revision", revision)
    expect(page.locator(".htmx-request")).to_have_count(0)


@pytest.fixture
def address(site, league, contest):
    return f"{site.url}{contest.get_absolute_url()}?watch={league.watch_token}"


@pytest.fixture
def table(new_page, site, hana, address):
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(address)
    return page


def test_from_the_printed_link_to_the_results_with_a_second_browser_watching(site, new_page):
    host, guest = new_page(), new_page(**PHONE)
    host.goto(site.url + claim_path())
    host.get_by_label("Your name").fill("Robin")
    for label in ("Password", "Password again"):
        host.get_by_label(label, exact=True).fill(cast.PASSWORD)
    host.keyboard.press("Enter")
    host.get_by_label("League name").fill("Gluttons")
    host.keyboard.press("Enter")
    host.get_by_role("link", name="Set up the first contest").click()
    host.get_by_label("Food").select_option(label="Cannoli · 6 minutes")
    expect(host.get_by_text("If this is empty: Cannoli Showdown")).to_be_visible()
    host.get_by_role("button", name="Lock the field").click()
    guest.goto(host.input_value("#share-url"))
    contest = Contest.objects.get()
    for key in ["Space", "Space", "t", "m", "m", "e"]:
        press(host, key)
        caught_up(guest, contest)
        assert guest.text_content("#frame").split() == host.text_content("#frame").split()
    expect(guest.locator(".podium")).to_be_visible()
    expect(host.get_by_role("link", name="Rematch")).to_be_visible()
    guest.get_by_role("button", name="Download").click()
    with guest.expect_download() as download:
        guest.get_by_role("link", name="results.csv", exact=True).click()
    assert len(download.value.path().read_text().splitlines()) == 11


def test_a_double_click_draws_one_card(table, contest):
    table.get_by_role("button", name="Draw a card").dblclick(delay=80)
    caught_up(table, contest)
    assert Draw.objects.count() == 1


def test_the_masthead_and_the_buttons_leave_a_host_room_for_the_sheet(table, contest):
    press(table, "Space")
    table.set_viewport_size({"width": 1280, "height": 800})
    assert table.locator(".masthead").bounding_box()["height"] < 70
    table.set_viewport_size({"width": 390, "height": 760})
    fourth = table.locator(".sheet tbody tr").nth(3).bounding_box()
    assert fourth["y"] + fourth["height"] <= table.locator("#controls").bounding_box()["y"]


def test_plain_forms_play_without_javascript(new_page, site, hana, address):
    page = cast.sign_in_page(new_page(java_script_enabled=False), site, hana)
    page.goto(address)
    for name in ("Draw a card", "Next minute", "Play to end"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(".podium")).to_be_visible()


def test_the_offline_note_covers_neither_a_hosts_buttons_nor_the_navigation(
    new_page, site, hana, address
):
    page = cast.sign_in_page(new_page(), site, hana)
    page.route("**/contests/*/stream*", lambda route: route.abort())
    page.goto(address)
    expect(page.locator("#offline")).to_be_visible()
    for width, height in ((390, 844), (844, 390), (1024, 768), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        note = page.locator("#offline").bounding_box()
        for part in ("#controls", ".masthead nav"):
            box = page.locator(part).bounding_box()
            upper, lower = sorted((note, box), key=lambda each: each["y"])
            assert upper["y"] + upper["height"] <= lower["y"], (width, part)


def test_a_spectator_is_told_of_a_restart_and_catches_up(site, new_page, contest, address):
    page = new_page()
    page.goto(address)
    cast.step(contest)
    caught_up(page, contest)
    site.stop()
    expect(page.locator("#offline")).to_be_visible()
    cast.step(contest, "minute")
    site.start()
    caught_up(page, contest)
    expect(page.locator("#offline")).to_be_hidden()


def test_eight_tabs_load_and_a_hidden_one_catches_up_on_return(new_page, contest, address):
    # A headless browser calls every tab visible, so each is told what a real one would be.
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    context, tabs = new_page().context, []
    for _ in range(8):
        if tabs:
            tabs[-1].evaluate(hide, True)
        tabs.append(context.new_page())
        tabs[-1].goto(address)
    cast.step(contest)
    caught_up(tabs[-1], contest)
    assert tabs[0].get_attribute("#frame", "data-stage") == "locked"
    tabs[0].evaluate(hide, False)
    caught_up(tabs[0], contest)


def test_an_update_leaves_focus_scroll_and_menus_alone(new_page, contest, address):
    for _ in range(5):
        cast.step(contest, "minute")
    cast.step(contest, "turn")
    page = new_page(**PHONE)
    page.goto(address)
    page.get_by_role("button", name="Share").click()
    page.focus("#sheet-scroll")
    page.evaluate("scrollTo(0, 60); document.activeElement.scrollLeft = 0")
    page.evaluate(NEXT_PAINT)
    cast.step(contest)
    caught_up(page, contest)
    state = "[scrollY, document.activeElement.id, document.activeElement.scrollLeft]"
    assert page.evaluate(state) == [60, "sheet-scroll", 0]
    expect(page.locator("#share")).to_be_visible()


def test_a_late_answer_never_replaces_a_newer_frame(table, contest):
    def hold_back(route):
        answer = route.fetch()
        cast.step(contest, "minute")
        caught_up(table, contest)
        route.fulfill(response=answer)

    table.route("**/advance/", hold_back)
    press(table, "Space")
    caught_up(table, contest)


def test_seating_from_one_spot_on_the_bench_seats_a_new_eater_each_time(
    new_page, site, league, hana
):
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(f"{site.url}/leagues/{league.slug}/contests/new/")
    for seats in (11, 12):
        page.locator(".bench button").first.click()
        expect(page.locator("ol.seats li")).to_have_count(seats)
