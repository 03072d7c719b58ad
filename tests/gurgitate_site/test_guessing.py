from datetime import timedelta

import pytest
from django.db.models import F

from gurgitate_site import addresses
from gurgitate_site.models import Strike
from roster.accounts import owner
from roster.accounts.lifecycle import reset_path
from roster.leagues.invites import make_invite
from roster.models import Role, User
from tests import cast
from tests.gurgitate_site.probe.calling import (
    ELSEWHERE,
    PARTY,
    answer,
    browser_at,
    get,
    head,
    line,
    probe,
    submit,
)


@pytest.fixture
def servers(transactional_db):
    limits = {"wrong_tokens": 3, "wrong_names": 3, "sign_ups": 2}
    with probe(**limits) as one, probe(**limits) as other:
        yield one, other


@pytest.fixture
def invite(league, hana):
    return make_invite(league, Role.MEMBER, timedelta(days=1), hana).get_absolute_url()


def status(server, path, address=PARTY, cookies=None):
    jar = "; ".join(f"{name}={value}" for name, value in (cookies or {}).items())
    with line(server, head(f"GET {path}", f"Cookie: {jar}"), address) as caller:
        return answer(caller)


def test_wrong_tokens_of_every_kind_stop_an_address(
    servers, league, contest, hana, invite, subtests
):
    one, other = servers
    home, stream = league.get_absolute_url(), f"/contests/{contest.pk}/stream"
    link, cookie = f"?watch={league.watch_token}", f"watch_{league.pk}"
    right = [home + link, stream + link, invite, reset_path(hana), owner.claim_path()]
    guesses = {
        "page": lambda n: status(one, f"{home}?watch={n}"),
        "no such league": lambda n: status(one, f"/leagues/none/?watch={n}"),
        "stream": lambda n: status(one, f"{stream}?watch={n}"),
        "cookie": lambda n: status(one, home, cookies={cookie: n}),
        "invite": lambda n: status(one, f"/join/{n}/"),
        "claim": lambda n: status(one, f"/welcome/{n}/"),
        "reset": lambda n: status(one, f"/reset/MQ/{n}/"),
    }
    for name, guess in guesses.items():
        with subtests.test(name):
            assert 429 not in [guess(n) for n in range(3)]
            assert guess(3) == 429
            assert {status(other, path) for path in right} == {429}
            assert status(other, home, cookies={cookie: league.watch_token}) == 429
            assert {status(other, path, ELSEWHERE) for path in right} == {200, 302}
            Strike.objects.update(at=F("at") - timedelta(minutes=15))
            assert {status(other, path) for path in right} == {200, 302}
    assert Strike.objects.count() == 3


def test_a_guesser_shuts_out_nobody_who_is_already_in(servers, league, contest, max_, otto, invite):
    one, other = servers
    home, stream = league.get_absolute_url(), f"/contests/{contest.pk}/stream"
    link = f"?watch={league.watch_token}"
    for _phone in range(10):
        assert status(one, f"{home}?watch=revoked") == 404
    watcher = get(one, home + link, PARTY).raise_for_status().cookies
    assert [status(one, f"{home}?watch={n}") for n in range(3)] == [404, 404, 429]

    for cookies in (watcher, cast.session_cookie(max_)):
        paths = (home, stream, home + link, f"{home}?watch=old", f"{stream}?watch=old")
        assert {status(other, path, cookies=cookies) for path in paths} == {200}
    assert status(other, invite, cookies=cast.session_cookie(otto)) == 200

    real, unreal = (get(other, f"{path}?watch=x", PARTY) for path in (home, "/leagues/none/"))
    assert (real.status_code, real.text) == (unreal.status_code, unreal.text)
    assert "Too many wrong links have been tried from here. Try again in 15" in real.text


def test_one_address_may_try_only_so_many_names_and_make_only_so_many_accounts(
    servers, hana, invite
):
    one, other = servers

    def sign_in(server, name, password=cast.PASSWORD, address=PARTY):
        with browser_at(server, address) as browser:
            return submit(browser, "/sign-in/", username=name, password=password).status_code

    def sign_up(server, path, name, address=PARTY):
        with browser_at(server, address) as browser:
            passwords = dict.fromkeys(("password1", "password2"), cast.PASSWORD)
            return submit(browser, path, username=name, **passwords).status_code

    assert [sign_in(one, "Hana", "typo"), sign_in(one, "hana")] == [200, 302]
    assert [sign_in(one, name) for name in ("a", "A", "b", "c", "d")] == [200] * 4 + [429]
    assert sign_in(other, "Hana") == 429
    assert sign_in(other, "Hana", address=ELSEWHERE) == 302
    assert get(other, "/account/", PARTY, cookies=cast.session_cookie(hana)).status_code == 200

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
    assert addresses.of_peer((host, 0)) == counted_as
