from playwright.sync_api import expect

from contests.seasons.simulation import play_next
from tests import cast
from tests.browser.test_every_page import STICKING_OUT, longest
from tests.contests.spoilers.watching import is_veiled, played_live, records
from tests.rig.axe import serious_violations
from tests.rig.browser import COME_BACK


def watch(page, site, league, path):
    page.goto(f"{site.url}{path}?watch={league.watch_token}")
    return page


def test_whoever_has_the_finish_on_screen_has_not_missed_it(site, new_page, league, max_, member):
    contest = cast.step(cast.locked(league, size=3))
    guest = watch(new_page(), site, league, contest.get_absolute_url())
    television = watch(new_page(), site, league, f"{league.get_absolute_url()}screen/")
    phone = cast.sign_in_page(new_page(), site, max_)
    phone.goto(site.url + contest.get_absolute_url())
    with phone.expect_response(lambda response: "/spoilers/" in response.url):
        cast.step(contest, "end")
    expect(phone.locator("#stakes")).to_contain_text("The eaters")
    assert not is_veiled(member, records(league))  # Max's other device.
    for page in (guest, television):
        page.wait_for_selector(".podium")
        page.goto(site.url + records(league))
        expect(page.locator("#veil")).to_have_count(0)


def test_a_tab_that_slept_through_the_finish_is_offered_the_replay(site, new_page, league):
    contest, page = cast.step(cast.locked(league, size=3)), new_page()
    watch(page, site, league, contest.get_absolute_url())
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    cast.step(contest, "end")
    page.evaluate("() => { const later = Date.now() + 3600_000; Date.now = () => later; }")
    page.evaluate(hide, False)
    expect(page.locator("h1")).to_have_text("You missed Boardwalk Classic")


def test_two_missed_contests_are_watched_in_order_and_lead_back(site, new_page, league):
    for name in ("Pier Open", "Dock Derby"):
        played_live(cast.locked(league, size=2, name=name))
    page = watch(new_page(viewport={"width": 390, "height": 700}), site, league, records(league))
    page.get_by_role("link", name="Watch the replay").click()
    for name, onward in [("Pier Open", "Watch it next"), ("Dock Derby", "Carry on")]:
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator("#play")).to_have_text("Pause")
        expect(page.locator("#after-replay")).to_be_hidden()
        page.get_by_label("Cards drawn").press("End")
        expect(page.get_by_role("link", name=onward)).to_be_in_viewport(ratio=1)
        page.get_by_role("link", name=onward).click()
    expect(page.locator("#veil")).to_have_count(0)
    assert records(league) in page.url


def test_the_next_contest_does_not_quote_a_record_that_was_missed(site, new_page, league):
    missed = played_live(cast.locked(league, size=3, name="Pier Open"))
    record = missed.entries.filter(place=1).first().total_text
    same, other = cast.scheduled(league, size=3), cast.locked(league, "Ribs", size=3)
    page = watch(new_page(), site, league, other.get_absolute_url())
    expect(page.locator(".commentary")).to_be_visible()
    note = watch(page, site, league, same.get_absolute_url()).locator("#muted")
    expect(note).to_be_hidden()
    cast.step(cast.lock(same))
    expect(note).to_be_visible()
    expect(page.locator(".commentary")).to_be_hidden()
    for path in (f"{same.get_absolute_url()}commentary/", same.get_absolute_url()):
        watch(page, site, league, path)
        assert record not in page.inner_text("body")
    page.locator("#muted").get_by_role("link", name="Pier Open").click()
    page.get_by_role("button", name="Show the result").click()
    page.wait_for_selector(".podium")
    assert record in watch(page, site, league, same.get_absolute_url()).inner_text("body")


def test_showing_the_result_keeps_the_address_and_back_does_not_veil_again(site, new_page, league):
    contest = played_live(cast.locked(league, size=2))
    for scripts in (True, False):
        page = watch(new_page(java_script_enabled=scripts), site, league, league.get_absolute_url())
        expect(page.locator(".tile")).to_contain_text("Result hidden")
        page.goto(f"{site.url}{contest.get_absolute_url()}#stakes")
        page.get_by_role("button", name="Show the result").click()
        page.wait_for_selector(".podium")
        assert page.url.endswith("#stakes") or not scripts
        while "/contests/" in page.url:
            page.go_back()
            expect(page.locator("#veil")).to_have_count(0)
        expect(page.locator(".tile")).to_contain_text(contest.entries.get(place=1).name)


def test_the_veil_and_the_offer_fit_a_phone_and_suit_a_screen_reader(site, new_page, league):
    for name in ("Pier", "Dock"):
        played_live(cast.locked(league, size=2, name=longest(name, 80)))
    page = new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    for path in (records(league), league.get_absolute_url()):
        expect(watch(page, site, league, path).locator("#veil")).to_be_visible()
        assert not page.evaluate(STICKING_OUT)
        assert serious_violations(page) == []


def test_open_standings_follow_a_result_but_not_one_that_was_missed(site, new_page, league):
    season = cast.season(league, field_size=2)
    page = watch(new_page(), site, league, season.get_absolute_url())
    play_next(season, None)
    page.evaluate(COME_BACK)
    expect(page.get_by_text("After 1 of 3 contests")).to_be_visible()
    played_live(cast.lock(cast.contests_of(season)[1]))
    page.evaluate(COME_BACK)
    expect(page.locator("#held-back")).to_contain_text("A contest has just finished")
    expect(page.get_by_text("After 1 of 3 contests")).to_be_visible()
