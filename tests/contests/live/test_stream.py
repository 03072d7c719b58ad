from contextlib import ExitStack
from urllib.parse import urlencode

import httpx
import pytest
from django.db import connection

from contests.live.access import access_summary
from roster.leagues import members
from roster.leagues.settings import revoke_watch_link
from roster.models import Role
from tests import cast
from tests.contests.live.listening import listening


@pytest.fixture
def link(league):
    return f"?watch={league.watch_token}"


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_frame_comes_on_connect_and_with_each_change_until_the_end(site, contest, link, encoding):
    with listening(site, contest, link, headers={"Accept-Encoding": encoding}) as events:
        assert next(events)["id"] == str(contest.revision)
        assert cast.step(contest).revision == int(next(events)["id"])
        cast.step(contest, "end")
        (last,) = events
        assert 'data-stage="finished"' in last["data"]


def test_the_stream_has_the_pages_access_rule(site, contest, max_, otto, link):
    def status(query="", **options):
        url = f"{site.url}/contests/{contest.pk}/stream{query}"
        with httpx.Client(trust_env=False, **options) as client, client.stream("GET", url) as reply:
            return reply.status_code

    assert status(cookies=cast.session_cookie(max_)) == status(link) == 200
    assert status() == status("?watch=x") == status(cookies=cast.session_cookie(otto)) == 404
    assert status(link, headers={"Host": "elsewhere.invalid"}) == 400


def test_revoking_the_link_drops_its_viewers_and_keeps_members(site, league, contest, hana, link):
    with (
        listening(site, contest, link) as guest,
        listening(site, contest, cookies=cast.session_cookie(hana)) as insider,
    ):
        next(guest), next(insider)
        revoke_watch_link(league, league.watch_token, hana)
        revision = cast.step(contest).revision
        assert [event["event"] for event in guest] == ["gone"]
        assert next(insider)["id"] == str(revision)


def test_a_card_drawn_while_listen_was_down_still_arrives(site, contest, link):
    with listening(site, contest, link) as events, connection.cursor() as cursor:
        next(events)
        cast.step(contest)
        next(events)
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE application_name = 'gurgitate listener' AND datname = current_database()"
        )
        assert cursor.fetchall() == [(True,)]
        assert cast.step(contest).revision == int(next(events)["id"])


def test_more_spectators_than_connections_leave_the_site_working(site, contest, link):
    with ExitStack() as stack:
        crowd = [stack.enter_context(listening(site, contest, link)) for _ in range(20)]
        assert len({next(events)["data"] for events in crowd}) == 1
        assert httpx.get(f"{site.url}/healthz", trust_env=False).status_code == 200


def test_a_page_made_for_another_role_is_turned_away(site, league, contest, hana, ada):
    query = "?" + urlencode({"access": access_summary(ada, league)})
    with listening(site, contest, query, cookies=cast.session_cookie(ada)) as events:
        next(events)
        members.change_role(league, ada.memberships.get().pk, Role.MEMBER, hana)
        assert [event["event"] for event in events] == ["gone"]
