from playwright.sync_api import expect

from tests import cast
from tests.contests.league.chat.stand_in import SECRET, StandIn, answer
from tests.rig.server import Server


def test_a_host_connects_a_chat_and_sees_how_each_test_went(
    transactional_db, new_page, league, hana
):
    page = new_page()
    with (
        StandIn() as service,
        Server.on_test_database(env={"GURGITATE_CHAT_HOSTS": service.host}) as site,
    ):
        service.script.append(answer(404, b'{"message": "Unknown Webhook", "code": 10015}'))
        cast.sign_in_page(page, site, hana).goto(f"{site.url}{league.get_absolute_url()}settings/")
        page.get_by_role("link", name="Connect a chat").click()
        page.get_by_label("Webhook address").fill(service.address("discord"))
        page.get_by_role("button", name="Connect and test").click()
        expect(page.locator("#chat-state")).to_contain_text("(404: Unknown Webhook)")

        page.get_by_role("button", name="Test", exact=True).click()
        expect(page.locator("#chat-state")).to_contain_text("took the test message")
        expect(page.locator("#chat-messages .tag")).to_have_text(["Sent", "Failed"])
        assert f"<{site.url}/leagues/{league.slug}/" in service.received[-1].json["content"]
        assert SECRET not in page.content() + site.output
