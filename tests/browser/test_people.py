from playwright.sync_api import expect

from roster.models import Role
from tests import cast


def test_a_friend_joins_by_a_link_is_promoted_and_leaves(new_page, site, league, hana):
    host = cast.sign_in_page(new_page(), site, hana)
    host.goto(site.url + league.get_absolute_url())
    host.get_by_role("link", name="People").click()
    host.get_by_role("button", name="Make an invite link").click()
    host.get_by_role("button", name="QR code").click()
    expect(host.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)

    friend = new_page(viewport={"width": 390, "height": 800})
    friend.goto(host.get_by_label("Invite link for members").input_value())
    friend.get_by_label("Your name").fill("Robin")
    friend.get_by_label("Password", exact=True).fill(cast.PASSWORD)
    friend.get_by_label("Password again").fill(cast.PASSWORD)
    friend.get_by_role("button", name="Sign up and join").click()
    expect(friend).to_have_url(site.url + league.get_absolute_url())

    host.reload()
    host.get_by_label("Role of Robin").select_option("Admin")
    host.get_by_role("button", name="Save role for Robin").click()
    expect(host.get_by_role("status")).to_have_text("Robin’s role is now admin.")

    friend.get_by_role("link", name="People").click()
    assert friend.evaluate("document.documentElement.scrollWidth") == 390
    friend.on("dialog", lambda question: question.accept())
    friend.get_by_role("button", name="Leave this league").click()
    expect(friend.get_by_role("status")).to_have_text("You have left Thursday Gluttons.")


def test_the_owner_gets_a_friend_back_in(new_page, site, hana, otto):
    hana.is_owner = True
    hana.save()
    owner = cast.sign_in_page(new_page(), site, hana)
    owner.goto(site.url)
    owner.get_by_role("link", name="Site", exact=True).click()
    owner.get_by_role("button", name="Reset link for Otto").click()

    friend = new_page()
    friend.goto(owner.get_by_role("textbox", name="Reset link").input_value())
    friend.get_by_label("New password", exact=True).fill("relish-the-day")
    friend.get_by_label("New password again").fill("relish-the-day")
    friend.get_by_role("button", name="Set my password").click()
    friend.get_by_role("link", name="Account: Otto").click()
    expect(friend.get_by_role("heading", name="Otto")).to_be_visible()


def test_a_host_removes_a_member_and_steps_down_each_after_a_question(
    new_page, site, league, hana, max_
):
    cast.member(league, "Big Tom", Role.HOST)
    home = site.url + league.get_absolute_url()
    member = cast.sign_in_page(new_page(), site, max_)
    member.goto(f"{home}?watch={league.watch_token}")
    host = cast.sign_in_page(new_page(), site, hana)
    host.goto(f"{home}people/")
    host.get_by_role("link", name="Remove Max").click()
    host.get_by_role("button", name="Remove from the league").click()
    expect(host.get_by_role("status")).to_contain_text("The old watch link no longer works")
    member.goto(home)
    expect(member.get_by_role("heading")).to_have_text("You are no longer in this league")

    host.get_by_label("Role of Hana").select_option("Member")
    host.get_by_role("button", name="Save role for Hana").click()
    host.get_by_role("button", name="Step down").click()
    expect(host.get_by_role("status")).to_have_text("Hana’s role is now member.")


def test_changed_settings_are_not_left_without_a_question(new_page, site, league, hana):
    page, asked = cast.sign_in_page(new_page(), site, hana), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.goto(f"{site.url}{league.get_absolute_url()}settings/")
    page.get_by_label("League name").fill("Nibblers")
    page.get_by_role("link", name="People").click()
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    assert asked == ["confirm"]
