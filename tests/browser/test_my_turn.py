import pytest
from django.utils import timezone
from playwright.sync_api import expect

from contests import autoplay
from contests.models import Contest, Entry
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from tests import cast
from tests.rig.server import wait_for

OVERLAPPED = """() => {
    const bar = document.querySelector(".my-turn").getBoundingClientRect();
    return [...document.querySelectorAll("#frame > *, .masthead, #picks")].filter((each) => {
        const box = each.getBoundingClientRect();
        return Math.min(box.right, bar.right) - Math.max(box.left, bar.left) > 1
            && Math.min(box.bottom, bar.bottom) - Math.max(box.top, bar.top) > 1;
    }).map((each) => each.className);
}"""
NAVIGATION_FITS = """() => {
    const nav = document.querySelector(".masthead nav");
    const rows = new Set([...nav.children].filter((link) => link.offsetWidth)
        .map((link) => link.offsetTop));
    return rows.size === 1 && nav.scrollWidth <= nav.clientWidth;
}"""


def is_here(user):
    return Entry.objects.filter(manager=user, manager_here_until__gt=timezone.now()).exists()


@pytest.mark.parametrize("who", ["hana", "max_"])
def test_a_manager_gets_from_your_move_to_playing_their_turn(site, new_page, league, request, who):
    user = request.getfixturevalue(who)
    season = cast.season(league, ["Ribs"], draft=Draft(eaters_each=2, starts_each=1), field_size=3)
    managers.name_stable(season, "Mine", user)
    draft.finish(season)
    contest = cast.lock(cast.contests_of(season)[0])
    page = cast.sign_in_page(new_page(viewport={"width": 390, "height": 844}), site, user)
    page.goto(site.url + league.get_absolute_url())
    assert page.evaluate(NAVIGATION_FITS)
    page.get_by_role("link", name="Pick a winner").click()
    page.locator("#back-0").click()
    expect(page.get_by_text("Your pick is")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Pick a winner")).to_be_hidden(timeout=10_000)

    page.goto(site.url + contest.get_absolute_url())
    button = page.get_by_role("button", name="Play my turn")
    expect(button).to_be_hidden()
    while (contest := cast.step(contest, "turn")).field[
        contest.game().waiting.turn.seat
    ].manager != user:
        pass
    expect(button).to_be_enabled()
    plain = cast.sign_in_page(new_page(java_script_enabled=False), site, user)
    plain.goto(page.url)
    expect(plain.get_by_role("button", name="Play my turn")).to_be_enabled(enabled=who != "hana")
    for width in (320, 700, 1000, 1280, 390):
        page.set_viewport_size({"width": width, "height": 844})
        assert page.evaluate(OVERLAPPED) == [], width

    wait_for(lambda: is_here(user), "the manager's arrival")
    autoplay.set_pace(contest.pk, "quick")
    expect(page.get_by_text("Autoplay waits a few seconds.")).to_be_visible()
    button.click()
    wait_for(lambda: Contest.objects.get(pk=contest.pk).draw_count > contest.draw_count, "the turn")
    assert contest.draws.get(number=contest.draw_count + 1).by == user

    page.goto(site.url)
    wait_for(lambda: not is_here(user), "the manager's leaving")
