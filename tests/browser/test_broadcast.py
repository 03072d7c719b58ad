import re
from datetime import date

import pytest
from playwright.sync_api import expect

from contests import seating
from contests.seasons.actions import void_contest
from roster.leagues.settings import revoke_watch_link
from tests import cast
from tests.rig.server import wait_for


def visit(page, site, league, path):
    page.goto(f"{site.url}{path}?watch={league.watch_token}")
    return page


def test_a_replay_plays_scrubs_and_links_to_its_moment(new_page, site, league, finished):
    page = visit(new_page(), site, league, f"/contests/{finished.pk}/replay/")
    page.get_by_role("button", name="Quick").click()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".sheet td a")).to_have_count(2)
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Cards drawn").fill("50")
    expect(page.locator("#seen")).to_have_value("50")
    page.wait_for_url("**at=50")
    friend = new_page()
    friend.goto(page.input_value("#share-url"))
    assert friend.text_content("#frame").split() == page.text_content("#frame").split()


def test_a_cell_opens_the_cards_behind_it(new_page, site, league, finished):
    page = visit(new_page(), site, league, finished.get_absolute_url())
    turn = next(turn for turn in finished.game().turns if turn.minute == 3 and turn.amount)
    page.locator(f'.sheet a[href$="/turns/3/{turn.seat + 1}/"]').click()
    expect(page.locator("#behind")).to_contain_text(f"Cell {turn.first_cell}")


def test_nothing_moves_for_someone_who_asks_for_less_motion(new_page, site, league, contest):
    cast.step(contest, "turn")
    names = []
    for motion in ("no-preference", "reduce"):
        page = visit(new_page(reduced_motion=motion), site, league, contest.get_absolute_url())
        names.append(
            page.eval_on_selector(".action-card", "c => getComputedStyle(c).animationName")
        )
    assert names == ["turn-over", "none"]


def test_a_void_reaches_those_who_watched_the_finish(site, new_page, league, hana, contest):
    phone, television = new_page(), new_page()
    phone.clock.install()
    phone.goto(f"{site.url}{contest.get_absolute_url()}?watch={league.watch_token}")
    television.goto(f"{site.url}{league.get_absolute_url()}screen/?watch={league.watch_token}")
    cast.step(contest, "end")
    for page in (phone, television):
        page.wait_for_selector(".podium")
    void_contest(contest.pk, reason="Wrong mustard", by=hana)
    phone.clock.fast_forward(30_000)
    for page in (phone, television):
        expect(page.locator("#felt")).to_contain_text("Wrong mustard")


@pytest.mark.parametrize("rest", ["", "replay/"])
def test_a_void_reaches_a_page_opened_long_after_the_finish(
    site, new_page, league, hana, finished, rest
):
    page = new_page()
    page.clock.install()
    with page.expect_response("**/stream*"):
        visit(page, site, league, finished.get_absolute_url() + rest)
    page.clock.fast_forward("59:00")
    void_contest(finished.pk, reason="Wrong mustard", by=hana)
    wait_for(
        lambda: page.clock.fast_forward(30_000) or page.get_by_text("Wrong mustard").count(),
        "the void",
    )


def test_a_void_takes_a_playing_replay_to_the_contests_page(site, new_page, league, hana, finished):
    page = visit(new_page(), site, league, f"/contests/{finished.pk}/replay/")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".sheet td a").first).to_be_visible()
    void_contest(finished.pk, reason="Wrong mustard", by=hana)
    page.wait_for_url(site.url + finished.get_absolute_url())
    expect(page.locator("#felt")).to_contain_text("Wrong mustard")
    expect(page.locator(".masthead")).to_have_count(1)


def test_scrubbing_keeps_within_safaris_limit_on_address_changes(site, new_page, league, finished):
    page = visit(new_page(), site, league, f"/contests/{finished.pk}/replay/")
    page.clock.install(time=0)
    page.wait_for_url("**at=0")
    page.clock.pause_at(3600)
    page.evaluate("""() => {
        const replace = history.replaceState.bind(history);
        window.changes = 0;
        history.replaceState = (...parts) => (window.changes++, replace(...parts));
    }""")
    for at in map(str, range(1, 31)):
        page.get_by_label("Cards drawn").fill(at)
        expect(page.locator("#seen")).to_have_value(at)
        page.clock.run_for(100)
    page.clock.run_for(1000)
    assert page.url.endswith("at=30")
    assert page.evaluate("changes") < 10  # In three seconds. Safari allows 100 in 30.


def test_a_spectators_header_and_title_follow_a_change(site, new_page, league):
    contest = cast.scheduled(league)
    page = visit(new_page(), site, league, contest.get_absolute_url())
    contest.name, contest.date = "Pastry $& Night", date(2031, 5, 6)
    seating.schedule(contest, cast.food(league, "Cannoli"), None)
    expect(page.locator(".contest-links")).to_contain_text(f"Cannoli · 6 minutes · {contest.when}")
    expect(page).to_have_title("Pastry $& Night · Thursday Gluttons · Gurgitate!")


def test_a_spectators_header_gives_the_day_of_play_from_the_first_card(site, new_page, league):
    contest = cast.locked(league)
    league.contests.update(date=date(2031, 5, 6))
    header = visit(new_page(), site, league, contest.get_absolute_url()).locator(".contest-links")
    expect(header).to_contain_text("6 May 2031")
    expect(header).to_contain_text(cast.step(contest).when)
    expect(header).not_to_contain_text("6 May 2031")


@pytest.mark.parametrize(
    ("opener", "panel"), [(".sheet td a", "#behind"), ("[popovertarget=share]", "#share")]
)
def test_keys_draw_no_card_behind_an_open_panel(
    site, new_page, league, hana, contest, opener, panel
):
    drawn = cast.step(contest, "minute").draw_count
    page = visit(
        cast.sign_in_page(new_page(), site, hana), site, league, contest.get_absolute_url()
    )
    page.locator(opener).first.click()
    expect(page.locator(panel)).to_be_visible()
    page.evaluate("document.activeElement.blur()")
    for key in ("e", "Escape"):
        page.keyboard.press(key)
    page.evaluate("document.activeElement.blur()")
    with page.expect_response("**/advance/"):
        page.keyboard.press("Space")
    contest.refresh_from_db()
    assert contest.draw_count == drawn + 1


def test_share_offers_the_link_that_works_now(site, new_page, league, hana, finished):
    pages = [cast.sign_in_page(new_page(), site, hana) for _ in range(3)]
    contest = finished.get_absolute_url()
    for page, path in zip(
        pages, [league.get_absolute_url(), contest, f"{contest}replay/"], strict=True
    ):
        page.goto(site.url + path)
    revoke_watch_link(league, league.watch_token, hana)
    league.refresh_from_db()
    for page in pages:
        page.get_by_role("button", name="Share").click()
        expect(page.locator("#share-url")).to_have_value(re.compile(league.watch_token))
    expect(page.locator("#share-url")).to_have_value(re.compile("at=0$"))


def test_back_to_a_scrubbed_replay_shows_the_whole_page(site, new_page, league, finished):
    page = visit(new_page(), site, league, "/leagues/thursday-gluttons/")
    page.goto(f"{site.url}/contests/{finished.pk}/replay/")
    page.get_by_label("Cards drawn").fill("50")
    page.wait_for_url("**at=50")
    page.get_by_role("link", name="Skip to the result").click()
    page.wait_for_selector(".podium")
    page.go_back()
    expect(page.get_by_label("Cards drawn")).to_have_value("50")
