from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from contests.seasons.stables import draft
from contests.seasons.stables.models import Draft
from tests import cast

PHONE = {"width": 390, "height": 740}
SMALLEST_TEXT = """(area) => Math.min(...[...area.querySelectorAll("*")]
  .filter((each) => each.offsetWidth && [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def test_a_manager_on_a_phone_leaves_a_queue_and_the_server_signs_from_it(
    site, new_page, league, hana, max_
):
    rules = Draft(eaters_each=4, clock=timedelta(hours=1))
    season = cast.season(league, draft=rules, for_everyone=True)
    draft.start(season)
    if Draft.objects.get().up.manager.user == hana:
        draft.sign(season, 0, None, hana, is_host=True)
    phone, host = (cast.sign_in_page(new_page(), site, user) for user in (max_, hana))
    phone.set_viewport_size(PHONE)
    for page in (phone, host):
        page.goto(f"{site.url}{season.get_absolute_url()}draft/")

    rows = phone.locator("#pool tbody tr")
    expect(rows.nth(2)).to_be_in_viewport(ratio=1)
    expect(rows.first.locator(".strengths b").first).to_be_visible()
    expect(rows.first).to_contain_text("No contests yet")
    expect(phone.locator("#call [role=timer]")).to_contain_text("59:")
    a, b, c = (rows.nth(n).get_by_role("link").inner_text() for n in range(3))
    for button, order in [
        (f"Queue {a}", [a]),
        (f"Queue {b}", [a, b]),
        (f"Queue {c}", [a, b, c]),
        (f"Move {c} to the top", [c, a, b]),
        (f"Move {a} down", [c, b, a]),
        (f"Take {c} out of the queue", [b, a]),
    ]:
        phone.get_by_role("button", name=button).click()
        expect(phone.locator(".queue b")).to_have_text(order)

    Draft.objects.update(due_at=timezone.now())
    expect(host.locator("#board")).to_contain_text(f"{b} out of time")
    expect(phone.locator(".queue b")).to_have_text([a])
    host.on("dialog", lambda dialog: dialog.accept())
    host.get_by_role("button", name=f"Undo {b}").click()
    expect(phone.locator(".queue b")).to_have_text([b, a])
    expect(phone.locator("#draft-log")).to_contain_text(f"Hana undid the signing of {b}")

    draft.finish(season)
    phone.get_by_role("link", name="Plan my entries").click()
    assert phone.locator(".planner").evaluate(SMALLEST_TEXT) >= 14
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
