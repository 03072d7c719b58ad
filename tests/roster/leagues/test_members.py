from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from roster.models import Role
from tests import cast
from tests.roster.scenes import CONFIRMED, NEW_PASSWORD, about, at_once, link, logged, people, roles


def test_the_page_is_for_members_only(league, member, watcher, outsider):
    codes = [each.get(people(league)).status_code for each in (member, watcher, outsider)]
    assert codes == [200, 403, 404]
    assert people(league) in member.get(league.get_absolute_url()).text
    assert people(league) not in watcher.get(league.get_absolute_url()).text


def test_a_host_changes_a_role_and_removes_and_the_log_says_so_once(league, host, max_, member):
    for url in [about(league, max_, "role")] * 2 + [about(league, max_, "remove")] * 2:
        assert host.post(url, {"role": "admin"}).url == people(league)
    assert logged(league) == [
        "Hana changed the role of Max",
        "Hana revoked the watch link",
        "Hana removed Max",
    ]
    assert member.get(league.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("action", ["role", "remove"])
def test_nobody_else_changes_roles_or_removes(league, ada, admin, other_league, outsider, action):
    before, ours = roles(league), about(league, ada, action)
    assert admin.post(ours, {"role": "host"}).status_code == 403
    outsider.post(ours.replace(league.slug, other_league.slug), {"role": "host"})
    assert roles(league) == before


def test_an_unknown_role_is_refused(league, host, max_):
    assert host.post(about(league, max_, "role"), {"role": "king"}).status_code == 400
    assert roles(league)["Max"] == "member"


def test_the_only_host_cannot_go(league, hana, host, max_):
    leave = f"/account/leave/{league.pk}/"
    for url in (leave, about(league, hana, "role"), about(league, hana, "remove")):
        assert "A league needs a host" in host.post(url, {"role": "admin"}, follow=True).text
    assert roles(league)["Hana"] == "host"


def test_stepping_down_and_leaving_are_safe_to_double_click(league, hana, host):
    cast.member(league, "Hugo", Role.HOST)
    for url in [about(league, hana, "role")] * 2 + [f"/account/leave/{league.pk}/"] * 2:
        assert host.post(url, {"role": "member"}, follow=True).status_code == 200
    assert roles(league) == {"Hugo": "host"}


@pytest.mark.parametrize("way", ["role", "remove", "leave", "delete"])
def test_two_hosts_racing_out_leave_one_behind(transactional_db, league, hana, max_, way):
    hugo = cast.member(league, "Hugo", Role.HOST)
    own = {"leave": f"/account/leave/{league.pk}/", "delete": "/account/delete/"}
    form = CONFIRMED | {"role": "member"}
    at_once(
        *(
            partial(cast.signed_in(one).post, own.get(way) or about(league, other, way), form)
            for one, other in [(hana, hugo), (hugo, hana)]
        )
    )
    assert list(roles(league).values()).count("host") == 1


@pytest.mark.parametrize("way", ["remove", "leave", "delete", "password", "sign-out"])
def test_losing_access_has_open_streams_checked(league, host, max_, member, way):
    client, url = {
        "remove": (host, about(league, max_, "remove")),
        "leave": (member, f"/account/leave/{league.pk}/"),
        "delete": (member, "/account/delete/"),
        "password": (member, "/account/password/"),
        "sign-out": (member, "/sign-out/"),
    }[way]
    with CaptureQueriesContext(connection) as queries:
        client.post(url, CONFIRMED | NEW_PASSWORD)
    assert any(f"'access {league.pk}'" in query["sql"] for query in queries)


def test_more_people_cost_no_more_queries(league, hana, host, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        host.get(people(league))
    count = len(few)
    for number in range(5):
        link(league, cast.member(league, f"Host{number}", Role.HOST))
    with django_assert_num_queries(count):
        host.get(people(league))
