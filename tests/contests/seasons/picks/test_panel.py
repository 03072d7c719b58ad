from playwright.sync_api import expect

from tests import cast
from tests.contests.seasons.picks.picking import lock, picked


def test_the_panel_follows_a_contest_without_a_reload(site, new_page, season, max_, hana):
    pages = [cast.sign_in_page(new_page(), site, user) for user in (max_, hana)]
    for page in pages:
        page.goto(site.url + cast.contests_of(season)[0].get_absolute_url())
    mine, hosts = (page.locator("#picks") for page in pages)
    expect(mine).to_be_hidden()

    fixture = lock(season, 0)
    one, other = (entry.name for entry in fixture.contest.field[:2])
    mine.get_by_role("button", name=f"Back {one}", exact=True).dblclick()
    expect(mine).to_contain_text(f"Your pick is {one}")
    mine.get_by_role("button", name="Withdraw").click()
    expect(mine).to_contain_text("You have no pick")
    mine.get_by_role("button", name=f"Back {other}", exact=True).click()
    expect(mine).to_contain_text(f"Your pick is {other}")
    expect(hosts).to_contain_text("You have no pick")
    assert picked() == [(fixture.pk, 1)]

    cast.step(fixture.contest)
    expect(hosts).to_contain_text(f"{other} Max for")
    expect(mine.get_by_role("button")).to_have_count(0)
    cast.step(fixture.contest, "end")
    won = fixture.contest.entries.get(seat=1).place == 1
    expect(hosts).to_contain_text("Max scored" if won else "Nobody picked the winner")


def test_the_panel_goes_away_when_nobody_picks(site, new_page, first, max_):
    page = cast.sign_in_page(new_page(), site, max_)
    page.goto(site.url + first.contest.get_absolute_url())
    expect(page.locator("#picks")).to_contain_text("no money is involved")
    cast.step(first.contest)
    expect(page.locator("#picks")).to_be_hidden()
