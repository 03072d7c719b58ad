import pytest
from playwright.sync_api import expect

from tests import cast
from tests.contests.typed.typist import lines, rated, results, seated, typed


def test_minutes_typed_on_a_phone_survive_back_and_reach_an_open_page(
    site, new_page, league, hana, host
):
    contest = cast.locked(league, size=2)
    a, b = seated(contest)
    watching = cast.sign_in_page(new_page(), site, hana)
    watching.goto(site.url + contest.get_absolute_url())
    page = cast.sign_in_page(new_page(viewport={"width": 390, "height": 800}), site, hana)
    page.goto(site.url + contest.get_absolute_url())
    page.get_by_role("link", name="Type in a result").click()
    page.get_by_label("Minute by minute").check()
    page.get_by_label("Minute 1 of line 1", exact=True).focus()
    page.keyboard.type("3\n" * 10 + "0,5\n-1\n4\n5")
    expect(page.get_by_label("Total 1", exact=True)).to_have_attribute("placeholder", "29.5")
    page.get_by_label("Ending 2", exact=True).select_option("withdrew")
    page.get_by_role("button", name="Check the places").click()
    expect(page.get_by_role("heading", name="Check the places")).to_be_visible()

    page.on("dialog", lambda dialog: dialog.accept())
    page.go_back()
    expect(page.get_by_label("Minute 2 of line 2", exact=True)).to_have_value("5")
    expect(page.get_by_label("Ending 2", exact=True)).to_have_value("withdrew")
    page.get_by_label("Minute 3 of line 2", exact=True).fill("1")
    page.get_by_role("button", name="Check the places").click()
    page.get_by_role("button", name="save").dblclick()
    expect(page.get_by_role("heading", name=f"{a.name} wins!")).to_be_visible()
    assert results(contest) == [(1, a, "29.50", "finished"), (2, b, "10.00", "withdrew")]

    expect(watching.get_by_role("link", name="Correct", exact=True)).to_be_visible(timeout=10_000)
    typed(host, contest, lines([b], 31), reason="Miscounted")
    watching.evaluate("dispatchEvent(new Event('online'))")  # It would look again within 30 s.
    expect(watching.get_by_role("heading", name=f"{b.name} wins!")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pasted_message_with_a_tie_becomes_an_eat_off(site, new_page, league, hana, scripts):
    a, b, *_ = rated(league)
    page = cast.sign_in_page(new_page(java_script_enabled=scripts), site, hana)
    page.goto(f"{site.url}/leagues/{league.slug}/contests/result/")
    page.locator("summary", has_text="Paste").click()
    page.get_by_label("An eater to a line").fill(f"1. {a.name} - 30, 2. {b.name} - 30")
    page.get_by_role("button", name="Check the places").click()
    page.get_by_role("checkbox", name=b.name).check()
    if not scripts:
        page.get_by_role("button", name="save").click()
    expect(page.get_by_text("Won the eat-off", exact=True)).to_be_visible()
    page.get_by_role("button", name="save").click()
    expect(page.get_by_role("heading", name=f"{b.name} wins!")).to_be_visible()
