from playwright.sync_api import expect

from tests import cast


def test_open_pages_get_the_points_and_a_spectator_waits_their_turn(site, new_page, league, max_):
    contest = cast.lock(cast.contests_of(cast.season(league))[0])
    member = cast.sign_in_page(new_page(viewport={"width": 390, "height": 844}), site, max_)
    spectator, asked = new_page(), []
    spectator.add_init_script("Math.random = () => 0.9")
    spectator.clock.install()
    spectator.on("request", lambda request: "/stakes/" in request.url and asked.append(request))
    spectator.goto(f"{site.url}{league.get_absolute_url()}?watch={league.watch_token}")
    for page in (member, spectator):
        page.goto(site.url + contest.get_absolute_url())
        expect(page.get_by_text("10 points for the win")).to_be_visible()

    cast.step(contest, "end")
    expect(spectator.get_by_text("10 points for the win")).to_be_hidden(timeout=15_000)
    assert asked == []
    spectator.clock.fast_forward(15_000)
    for page in (member, spectator):
        expect(page.get_by_role("heading", name="Points earned")).to_be_visible(timeout=15_000)
    assert (
        member.locator("#sheet").bounding_box()["y"] < member.locator("#stakes").bounding_box()["y"]
    )
