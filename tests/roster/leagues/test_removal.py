import pytest
from django.test import Client

from roster.models import Invite, League, Role
from tests import cast
from tests.access.pages import Page
from tests.roster.scenes import ROBIN, about, link, people, roles

KEEP = {"keep_watch_link": "on", "keep_invites": "on"}


@pytest.mark.parametrize(
    ("kept", "still_works", "said"),
    [
        ({}, False, ["watch link no longer works", "ended 1 invite link: for members, from Hana."]),
        (KEEP, True, ["watch link still works", "1 invite link still works"]),
    ],
)
def test_removal_ends_the_links_unless_kept_and_says_which(
    league, hana, host, max_, member, kept, still_works, said
):
    invite, home = link(league, hana), league.get_absolute_url()
    member.get(home, {"watch": league.watch_token})
    answer = host.post(about(league, max_, "remove"), kept, follow=True).text
    Client().post(invite, ROBIN)
    assert [member.get(home).status_code == 200, "Robin" in roles(league)] == [still_works] * 2
    assert [words for words in said if words not in answer] == []


def test_the_question_removes_nobody_and_keeps_no_link_by_default(league, hana, host, max_):
    link(league, hana)
    url = about(league, max_, "remove")
    page = host.get(url).text
    assert "The watch link will be replaced" in page
    assert "For <b>members</b>, from Hana" in page
    assert [form for action, form, _ in Page(url, page).posts() if action == url] == [{}]
    assert "Max" in roles(league)


def test_removal_from_a_public_league_says_that_they_can_watch(league, host, max_):
    League.objects.update(visibility="public")
    url = about(league, max_, "remove")
    assert "can still watch" in host.get(url).text
    assert "can still watch" in host.post(url, follow=True).text


def test_removing_twice_leaves_the_new_links_alone(league, hana, host, max_):
    url = about(league, max_, "remove")
    host.post(url)
    link(league, hana)
    token = League.objects.get().watch_token
    assert "no longer in the league" in host.post(url, follow=True).text
    assert (League.objects.get().watch_token, Invite.objects.count()) == (token, 1)


def test_a_demotion_names_the_links_that_it_ends_before_and_after(league, hana, host):
    hugo = cast.member(league, "Hugo O'Hara", Role.HOST)
    link(league, hugo, Role.ADMIN)
    link(league, hana, Role.HOST)
    spared, url = link(league, hana), about(league, hugo, "role")
    question = host.get(url, {"role": "member"}).text
    assert [f"For <b>{role}s" in question for role in Role] == [True, True, False]
    answer = host.post(url, {"role": "member"}, follow=True).text
    assert "2 invite links: for admins, from Hugo O&#x27;Hara; for hosts, from Hana." in answer
    assert Invite.objects.get().get_absolute_url() == spared


def test_stepping_down_asks_first(league, hana, host):
    cast.member(league, "Hugo", Role.HOST)
    url = about(league, hana, "role")
    assert f'method="get" action="{url}"' in host.get(people(league)).text
    assert "Step down as host?" in host.get(url, {"role": "admin"}).text
    assert roles(league)["Hana"] == "host"
