import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import pytest

from contests.engine.record import replay
from tests import cast
from tests.contests.live.listening import listening
from tests.deploy.nginx import Nginx
from tests.deploy.proxy import BEHIND_A_PROXY, Loopback
from tests.faults.people import Frame, Host, Spectator
from tests.rig.server import Server, wait_for


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def servers(transactional_db, stack):
    pair = [Server.on_test_database(env=BEHIND_A_PROXY) for _ in range(2)]
    with ThreadPoolExecutor() as threads:
        return list(threads.map(stack.enter_context, pair))


@pytest.fixture
def nginx(servers, stack):
    return stack.enter_context(Nginx.before(*(server.port for server in servers)))


@pytest.fixture
def hosting(nginx, hana, stack):
    host = Host(nginx, cast.session_cookie(hana), transport=Loopback(nginx))
    stack.enter_context(host.client)
    return host


def servers_that_answered(nginx, request):
    return set(map(int, re.findall(rf"{request} 200 .*:(\d+) \(200\)", nginx.logs)))


def test_draws_on_either_server_reach_spectators_on_both(servers, nginx, hosting, contest, stack):
    link = f"?watch={contest.league.watch_token}"
    # nginx takes the servers in turn, so two of anything is one on each.
    streams = [
        stack.enter_context(listening(nginx, contest, link, transport=Loopback(nginx)))
        for _ in servers
    ]
    assert [Frame(next(events)["data"]).drawn for events in streams] == [0, 0]
    for seen in range(2):
        frame = hosting.draw(contest, seen)
        # Nothing more is drawn until it arrives, so a buffer would hold it for ever.
        assert [Frame(next(events)["data"]) for events in streams] == [
            Frame(frame.html.strip())
        ] * 2
    hosting.finish(contest)
    assert [len(list(events)) for events in streams] == [1, 1]

    ports = {server.port for server in servers}
    wait_for(lambda: nginx.logs.count("/stream") == 2, "the log")
    assert servers_that_answered(nginx, "/stream") == ports
    assert servers_that_answered(nginx, "/advance/") == ports
    assert contest.league.watch_token not in nginx.logs


def test_streams_keep_their_gzip_and_cookies_are_for_https(nginx, contest):
    with nginx.client() as visitor:
        page = visitor.get(contest.get_absolute_url(), params={"watch": contest.league.watch_token})
        assert {cookie.secure for cookie in page.raise_for_status().cookies.jar} == {True}
        assert "Strict-Transport-Security" in page.headers  # X-Forwarded-Proto was believed.
        with visitor.stream("GET", f"{contest.get_absolute_url()}stream") as stream:
            assert stream.raise_for_status().headers["Content-Encoding"] == "gzip"
            assert next(stream.iter_raw()).startswith(b"\x1f\x8b")


def test_either_server_can_go_down_in_mid_contest(servers, nginx, hosting, contest, stack):
    link = f"?watch={contest.league.watch_token}"
    crowd = [
        Spectator(nginx, contest, link, Random(n), transport=Loopback(nginx)) for n in range(4)
    ]
    for spectator in crowd:
        stack.callback(spectator.leaving.set)

    def draw_twice_for_all_to_see():
        for _ in servers:
            frame = hosting.draw(contest, len(hosting.receipts))
        wait_for(lambda: all(each.has_seen(frame) for each in crowd), "the spectators")

    draw_twice_for_all_to_see()
    for server, end in zip(servers, (Server.stop, Server.kill), strict=True):
        end(server)
        draw_twice_for_all_to_see()
        server.start()

    assert [receipt.number for receipt in hosting.receipts] == [1, 2, 3, 4, 5, 6]
    assert hosting.finish(contest)
    wait_for(lambda: all(each.frame.finished for each in crowd), "the last frame")
    assert all(each.connections > 1 for each in crowd)
    assert replay(hosting.get(contest, "record.json").json()).verified
