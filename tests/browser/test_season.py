from django.utils import timezone
from playwright.sync_api import expect

from contests.seasons.actions import void_contest
from contests.seasons.models import Fixture
from tests import cast
from tests.rig.browser import COME_BACK


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(cast.PASSWORD)
    page.get_by_role("button", name="Sign up and join").click()
    return page


def test_three_people_get_from_an_invite_to_a_champion(site, new_page, league, hana):
    host = cast.sign_in_page(new_page(), site, hana)
    host.on("dialog", lambda dialog: dialog.accept())
    host.goto(site.url + league.get_absolute_url())
    host.get_by_role("link", name="Invite friends").click()
    host.get_by_role("button", name="Make an invite link").click()
    link = host.get_by_label("Invite link for members").input_value()
    friends = [join(new_page(), link, name) for name in ("Bea", "Cy")]

    host.get_by_role("link", name="Standings").click()
    host.get_by_role("link", name="Make a season").click()
    for box in host.locator("[name=foods]").all()[2:]:
        box.uncheck()
    host.get_by_role("button", name="Make the season").click()
    calendar = host.url
    first = Fixture.objects.in_order().first()
    for page in (host, *friends):
        page.goto(site.url + league.get_absolute_url())
        page.get_by_role("link", name=first.contest.name).click()

    for stage in ("locked", "running"):  # The clock locks it, and then starts it.
        Fixture.objects.filter(pk=first.pk).update(due_at=timezone.now())
        expect(friends[0].locator("#frame")).to_have_attribute("data-stage", stage, timeout=15_000)
    host.get_by_role("button", name="Pause").click()
    expect(host.get_by_role("button", name="Autoplay")).to_be_visible()
    host.get_by_role("button", name="Play to end").click()
    for page in friends:
        expect(page.locator(".podium")).to_be_visible()
        page.get_by_role("link", name="Standings").click()
        winner = first.contest.entries.filter(place=1).first().name
        expect(page.locator(".standings tbody")).to_contain_text(winner)
        expect(page.get_by_text("After 1 of 2 contests")).to_be_visible()

    host.goto(calendar)
    host.get_by_role("button", name="Simulate the rest").click()
    champion = host.locator(".champion h2").text_content()
    friends[1].get_by_role("link", name="Calendar").click()
    friends[0].evaluate(COME_BACK)
    expect(friends[0].locator(".champion h2")).to_have_text(champion)
    expect(friends[0].get_by_text("Won the final")).to_be_visible()

    void_contest(Fixture.objects.get(is_final=True).pk, reason="Wrong mustard", by=hana)
    for page in friends:
        page.evaluate(COME_BACK)
    expect(friends[0].get_by_text("Won the final")).to_have_count(0)
    expect(friends[1].get_by_text("Wrong mustard")).to_be_visible()


def test_searching_the_bench_and_changing_the_food_undo_nothing_typed(site, new_page, league, hana):
    contest = cast.contests_of(cast.season(league, final=None))[0]
    seats = [entry.eater_id for entry in contest.field]
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(f"{site.url}/contests/{contest.pk}/edit/")
    held = []
    page.route("**/edit/", lambda route, _request: held.append(route), times=1)
    page.get_by_label("Keep this field").check()
    with page.expect_request("**/edit/"):
        page.get_by_label("Search the bench").fill("no such eater")
    page.get_by_label("Date").fill("2099-01-01")  # While the search is still on its way.
    page.get_by_label("Time, in").fill("09:30")
    page.get_by_label("Name", exact=True).focus()
    held[0].continue_()
    expect(page.get_by_text("Nobody else by that name")).to_be_visible()
    page.get_by_label("Food").select_option(cast.food(league, "Ribs").key)
    expect(page.get_by_text("If this is empty: Ribs")).to_be_visible()
    expect(page.locator("[name=seat]")).to_have_count(10)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".errorlist")).to_contain_text("has no rating for Ribs")
    page.get_by_label("Food").select_option(cast.food(league).key)
    expect(page.get_by_text("Not eligible")).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("1 Jan 2099, 9:30")).to_be_visible()
    saved = Fixture.objects.get(pk=contest.pk)
    assert saved.hand_picked
    assert [e.eater_id for e in saved.contest.field] == seats
