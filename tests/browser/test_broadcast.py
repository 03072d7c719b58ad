from playwright.sync_api import expect

from contests import play
from tests import cast


def visit(page, site, league, path):
    page.goto(f"{site.url}{path}?watch={league.watch_token}")
    return page


def test_the_big_screen_follows_the_league_by_itself(new_page, site, league):
    page = new_page(viewport={"width": 1920, "height": 1080})
    visit(page, site, league, f"/leagues/{league.slug}/screen/")
    expect(page.get_by_text("The kitchen is warming up")).to_be_visible()
    contest = cast.locked(league, size=12)
    expect(page.get_by_text("take your marks")).to_be_visible()
    cast.step(contest, "end")
    expect(page.locator(".podium")).to_be_visible()
    cast.step(cast.locked(league, "Ribs", name="Rib Night"))
    type(contest).objects.filter(pk=contest.pk).update(ended_at="2001-01-01T00:00Z")
    expect(page.locator("h1")).to_have_text("Rib Night")
    assert page.evaluate("document.documentElement.scrollHeight") == 1080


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
    page.locator(f'.sheet .minute a[href$="/turns/3/{turn.seat + 1}/"]').click()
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
    play.void(contest.pk, reason="Wrong mustard", by=hana)
    phone.clock.fast_forward(30_000)
    for page in (phone, television):
        expect(page.locator("#felt")).to_contain_text("Wrong mustard")
