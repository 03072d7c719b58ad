from playwright.sync_api import expect

from roster.accounts.owner import claim_path
from tests.cast import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 800}}


def test_the_printed_link_reaches_the_first_card_in_four_clicks(site, new_page):
    page = new_page()
    page.goto(site.url + claim_path())
    typed = {"Your name": "Robin", "Password": PASSWORD, "Password again": PASSWORD}
    for label, text in (typed | {"Your league’s name": "Bibs"}).items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Create my account").click()
    page.get_by_role("link", name="Set up the first contest").click()
    page.get_by_role("button", name="Lock the field and shuffle").click()
    page.get_by_role("button", name="Draw a card").click()
    expect(page.locator("#seen")).to_have_value("1")


def test_a_stranger_on_a_phone_goes_from_the_front_page_to_a_result(site, new_page):
    page = new_page(**PHONE)
    page.goto(site.url)
    page.get_by_role("link", name="Play a contest now").click()
    page.get_by_role("link", name="Cannoli").click()
    page.get_by_role("link", name="Back ").first.click()
    coach, turn = page.locator("#coach"), page.get_by_role("button", name="Turn a card")
    expect(coach).to_contain_text("You are backing")
    turn.click()
    expect(page.locator("#seen")).to_have_value("1")
    expect(coach).not_to_contain_text("You are backing")
    for part in (coach, turn, page.locator(".hand")):
        expect(part).to_be_in_viewport(ratio=1)

    page.wait_for_url("**at=1")
    told = coach.inner_text()
    page.reload()
    expect(coach).to_have_text(told)

    while not page.locator("[data-ended]").count():
        seen = page.locator("#seen").input_value()
        page.get_by_role("button", name="Next minute").click()
        expect(page.locator("#seen")).not_to_have_value(seen)
    expect(turn).to_be_hidden()
    page.get_by_role("link", name="Play another").click()
    expect(page.get_by_role("heading", name="Who eats the most Cannoli")).to_be_visible()


def test_the_front_pages_contest_moves_and_waits_where_motion_is_unwanted(site, new_page):
    page = new_page(reduced_motion="reduce")
    page.clock.install()
    page.goto(site.url)
    showcase = page.locator("#showcase")
    waiting_for = showcase.get_attribute("data-address")
    asked = []
    page.on("request", lambda request: "showcase/" in request.url and asked.append(request))
    page.clock.run_for(10_000)
    assert asked == []
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(3_000)
    expect(showcase).not_to_have_attribute("data-address", waiting_for)
