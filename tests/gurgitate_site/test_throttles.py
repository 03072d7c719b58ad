from datetime import timedelta

import pytest
from django.db.models import F

from gurgitate_site import addresses
from gurgitate_site.models import Strike
from gurgitate_site.throttles.counting import RESETS
from roster.access import watch_cookie
from roster.accounts import owner
from roster.leagues.invites import make_invite
from roster.models import Role, User
from tests import cast
from tests.gurgitate_site.probe.calling import (
    ELSEWHERE,
    HOME,
    browser_at,
    get,
    probe,
    submit,
)


@pytest.fixture
def servers(transactional_db):
    limits = {"wrong_names": 3, "sign_ups": 2}
    with probe(**limits) as one, probe(**limits) as other:
        yield one, other


@pytest.fixture
def invite(league, hana):
    return make_invite(league, Role.MEMBER, timedelta(days=1), hana).get_absolute_url()


def test_wrong_links_never_get_a_right_one_refused(client, league, invite):
    home = league.get_absolute_url()
    for number in range(60):
        assert client.get(home, {"watch": number}).status_code == 404
        client.get(f"/join/{number}/")
    assert client.get(invite).status_code == 200
    watched = client.get(home, {"watch": league.watch_token})
    assert watched.status_code == 200
    assert [name for name in watched.cookies if "watch" in name] == [watch_cookie(league)]


def test_one_address_may_ask_for_only_so_many_reset_mails(client, settings, hana, mailoutbox):
    def ask(email, address=HOME):
        return client.post("/reset/", {"email": email}, REMOTE_ADDR=address)

    settings.RESET_BY_MAIL = True
    User.objects.update(email="hana@example.org")
    assert {ask("nobody@example.org").status_code for _ in range(RESETS.most)} == {302}
    refused = ask("hana@example.org")
    assert (refused.status_code, mailoutbox) == (429, [])
    assert "reset links have been asked for from here. Try again in 15 minutes" in refused.text
    assert ask("nobody@example.org", ELSEWHERE).status_code == 302
    Strike.objects.update(at=F("at") - timedelta(minutes=15))
    assert (ask("hana@example.org").status_code, len(mailoutbox)) == (302, 1)


def test_one_address_may_try_only_so_many_names_and_make_only_so_many_accounts(
    servers, hana, invite
):
    one, other = servers

    def sign_in(server, name, password=cast.PASSWORD, address=HOME):
        with browser_at(server, address) as browser:
            return submit(browser, "/sign-in/", username=name, password=password).status_code

    def sign_up(server, path, name, address=HOME):
        with browser_at(server, address) as browser:
            passwords = dict.fromkeys(("password1", "password2"), cast.PASSWORD)
            return submit(browser, path, username=name, **passwords).status_code

    assert [sign_in(one, "Hana", "typo"), sign_in(one, "hana")] == [200, 302]
    assert [sign_in(one, name) for name in ("a", "A", "b", "c", "d")] == [200] * 4 + [429]
    assert sign_in(other, "Hana") == 429
    assert sign_in(other, "Hana", address=ELSEWHERE) == 302
    assert get(other, "/account/", HOME, cookies=cast.session_cookie(hana)).status_code == 200

    owner.set_sign_up(is_open=True)
    assert [sign_up(one, "/sign-up/", "Ann"), sign_up(one, invite, "Bob")] == [302, 302]
    assert [sign_up(other, path, "Cy") for path in ("/sign-up/", invite)] == [429, 429]
    assert not User.objects.named("Cy")
    assert sign_up(other, invite, "Cy", ELSEWHERE) == 302


@pytest.mark.parametrize(
    ("host", "counted_as"),
    [
        ("2001:db8:0:1:a:b:c:d", "2001:db8:0:1::"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("?", "0.0.0.0"),
    ],
)
def test_a_household_counts_as_one_address(host, counted_as):
    assert addresses.of_scope({"client": (host, 0)}) == counted_as
