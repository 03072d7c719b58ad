from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from roster.leagues.invites import MOST_INVITES
from roster.models import Invite, Role, User
from tests import cast
from tests.roster.scenes import (
    CONFIRMED,
    ROBIN,
    about,
    at_once,
    is_signed_in,
    link,
    logged,
    people,
    roles,
)

A_WEEK = {"role": "member", "lasts": 168}


def test_one_link_signs_up_a_whole_group_in_its_role(league, hana):
    url = link(league, hana, Role.ADMIN)
    for name in ("Robin", "Sam"):
        landed = Client().post(url, ROBIN | {"username": name}, follow=True)
        assert (landed.status_code, landed.request["PATH_INFO"]) == (200, league.get_absolute_url())
    assert roles(league) == {"Hana": "host", "Robin": "admin", "Sam": "admin"}


def test_signing_in_at_a_link_joins_only_with_the_right_password(league, hana, otto, stranger):
    url = link(league, hana) + "sign-in/"
    assert "don’t match" in stranger.post(url, {"username": "otto", "password": "no"}).text
    assert "Otto" not in roles(league)
    assert stranger.post(url, CONFIRMED | {"username": "otto"}).url == league.get_absolute_url()
    assert roles(league)["Otto"] == "member"


def test_opening_a_link_joins_nobody_until_they_press_the_button(league, hana, outsider):
    url = link(league, hana)
    assert "Join the league" in outsider.get(url).text
    assert "Otto" not in roles(league)
    outsider.post(url)
    assert roles(league)["Otto"] == "member"


@pytest.mark.parametrize(("offered", "held"), [(Role.MEMBER, "admin"), (Role.HOST, "host")])
def test_an_invite_promotes_and_never_demotes(league, hana, admin, offered, held):
    admin.post(link(league, hana, offered))
    assert roles(league)["Ada"] == held


@pytest.mark.parametrize("end", ["expired", "revoked", "demoted", "removed", "left"])
def test_a_dead_link_makes_no_account(league, host, stranger, end):
    maker = cast.member(league, "Hugo", Role.HOST)
    url = link(league, maker)
    {
        "expired": lambda: Invite.objects.update(expires_at=timezone.now()),
        "revoked": lambda: host.post(people(league, f"invites/{Invite.objects.get().pk}/revoke/")),
        "demoted": lambda: host.post(about(league, maker, "role"), {"role": "admin"}),
        "removed": lambda: host.post(about(league, maker, "remove")),
        "left": lambda: cast.signed_in(maker).post(f"/account/leave/{league.pk}/"),
    }[end]()
    assert stranger.post(url, ROBIN).status_code == 404
    assert not User.objects.named("Robin")


def test_a_link_that_is_kept_is_closed_to_the_account_removed(league, hana, host, max_, member):
    old = link(league, hana)
    host.post(about(league, max_, "remove"), {"keep_invites": "on"})
    assert "it is closed to you" in member.post(old).text
    assert Client().post(old + "sign-in/", CONFIRMED | {"username": "Max"}).status_code == 404
    assert "Max" not in roles(league)
    assert Client().get(old).status_code == 200
    member.post(link(league, hana))
    assert roles(league)["Max"] == "member"


def test_a_demoted_host_cannot_return_by_another_hosts_link(league, hana, host, stranger):
    hugo, url = cast.member(league, "Hugo", Role.HOST), link(league, hana, Role.HOST)
    host.post(about(league, hugo, "role"), {"role": "member"})
    stranger.post(url, ROBIN)
    assert roles(league) == {"Hana": "host", "Hugo": "member"}


def test_only_hosts_see_make_or_revoke_links(league, hana, host, admin):
    url = link(league, hana)
    invite = people(league, f"invites/{Invite.objects.get().pk}/")
    assert url in host.get(people(league)).text
    assert host.get(invite + "qr.svg")["Content-Type"] == "image/svg+xml"
    assert url not in admin.get(people(league)).text
    assert admin.get(invite + "qr.svg").status_code == 403
    assert admin.post(invite + "revoke/").status_code == 403
    assert admin.post(people(league), A_WEEK).status_code == 403
    assert Invite.objects.get().get_absolute_url() == url


def test_another_leagues_link_is_out_of_reach(league, host, other_league, otto):
    link(other_league, otto)
    invite = people(league, f"invites/{Invite.objects.get().pk}/")
    assert host.get(invite + "qr.svg").status_code == 404
    host.post(invite + "revoke/")
    assert Invite.objects.exists()


def test_a_double_click_makes_one_link_and_revokes_it_once(league, host):
    for _ in range(2):
        host.post(people(league), A_WEEK)
    revoke = people(league, f"invites/{Invite.objects.get().pk}/revoke/")
    assert [host.post(revoke).status_code for _ in range(2)] == [302, 302]
    assert logged(league) == [
        f"Hana {did} an invite link for members" for did in ("made", "revoked")
    ]


def test_links_are_checked_and_limited(league, host):
    assert "valid choice" in host.post(people(league), A_WEEK | {"lasts": 99999}).text
    for _ in range(MOST_INVITES):
        league.invites.create(
            role="admin", made_by=league.memberships.get(), expires_at="2999-01-01T00:00Z"
        )
    assert "Revoke one first" in host.post(people(league), A_WEEK, follow=True).text
    assert Invite.objects.count() == MOST_INVITES


def test_a_taken_name_is_refused_with_the_typing_kept(league, hana, stranger):
    typed = {"username": "hANA", "password1": "not-her-own", "password2": "not-her-own"}
    page = stranger.post(link(league, hana), typed).text
    assert page.count("That name is taken.") == 1
    assert 'value="hANA"' in page
    assert not is_signed_in(stranger)


def test_a_double_click_on_sign_up_makes_one_account_and_signs_it_in(
    transactional_db, league, hana
):
    url, clicks = link(league, hana), [Client(), Client()]
    at_once(*(partial(click.post, url, ROBIN) for click in clicks))
    assert roles(league) == {"Hana": "host", "Robin": "member"}
    assert all(map(is_signed_in, clicks))
