import socket
import sys
from contextlib import ExitStack

import pytest

from tests import cast
from tests.contests.live.listening import listening
from tests.faults.people import Frame
from tests.gurgitate_site.probe.calling import ELSEWHERE, HOME, answer, get, head, line, probe
from tests.rig.server import wait_for


@pytest.fixture
def path(transactional_db, league, contest):
    return f"/contests/{contest.pk}/stream?watch={league.watch_token}"


def test_streams_are_limited_by_address_and_by_process(path):
    proxy = "127.0.0.9"
    server = probe(env={"GURGITATE_PROXIES": proxy}, streams=9, streams_per_address=2)
    with server, ExitStack() as crowd:

        def watch(address, *headers):
            request = head(f"GET {path}", *headers)
            return answer(crowd.enter_context(line(server, request, address)))

        assert [watch(HOME) for _ in range(3)] == [200, 200, 429]
        assert watch(proxy, f"X-Forwarded-For: {HOME}") == 429
        assert {watch(ours) for ours in ("127.0.0.1", proxy) * 3} == {200}
        assert watch(ELSEWHERE) == 200
        full = get(server, path, ELSEWHERE)
        assert (full.status_code, full.headers["Retry-After"]) == (503, "30")
        assert "too many open streams" in full.text
        assert get(server, "/healthz", HOME).status_code == 200
        crowd.close()
        wait_for(lambda: watch(HOME) == 200, "room for a stream")


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it takes megabytes of frames.")
def test_a_stream_that_nobody_reads_is_closed(path, contest):
    def has_room():
        with line(server, head(f"GET {path}")) as caller:
            return answer(caller) == 200

    with probe(streams=1, stall_seconds=0.1) as server, socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(head(f"GET {path}"))
        assert stalled.recv(12) == b"HTTP/1.1 200"
        cast.step(contest)
        wait_for(has_room, "the stalled stream to be dropped")


def test_a_closed_stream_with_a_request_behind_it_ends_and_disturbs_nobody(path, contest):
    """uvicorn tells only the last request on a connection that it has closed."""
    link = f"?{path.partition('?')[2]}"
    with probe(streams=2) as server, listening(server, contest, link) as events:
        next(events)
        with line(server, head(f"GET {path}") + head("GET /healthz")) as caller:
            assert answer(caller) == 200

        def has_room():
            cast.step(contest)
            contest.refresh_from_db()
            assert Frame(next(events)["data"]).drawn == contest.draw_count
            with line(server, head(f"GET {path}")) as caller:
                return answer(caller) == 200

        wait_for(has_room, "the closed stream to end")
    assert "Traceback" not in server.output
