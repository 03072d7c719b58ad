"""One league's requests cannot take every thread, and work for a client who has gone stops."""

from contextlib import ExitStack, contextmanager

import pytest
from django.db import connection

from tests.gurgitate_site.probe.calling import answer, browser_at, get, head, line, probe
from tests.rig.server import wait_for

MORE_THAN_THE_THREADS = 14


@pytest.fixture
def server(transactional_db):
    with probe() as server:
        yield server
    assert "Traceback" not in server.output


@contextmanager
def holding():
    """Until it ends, a request with `?hold` stays on its thread."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(1)")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(1)")


def visits(server, path="/leagues/quiet/held/look"):
    return [name for name in get(server, path).text.split() if name != "look"]


def test_a_busy_place_holds_one_thread_for_each_kind_of_request(server):
    requests = [
        "GET /leagues/busy/held/page",
        "GET /leagues/busy/held/file.csv",
        "POST /leagues/busy/held/write",
        "POST /contests/1/held/draw",
    ]
    with ExitStack() as stack:
        with holding():
            callers = [
                stack.enter_context(line(server, head(f"{request}?hold")))
                for request in requests * MORE_THAN_THE_THREADS
            ]
            wait_for(lambda: len(visits(server)) >= len(requests), "the first of each kind")
            assert sorted(visits(server)) == ["draw", "file.csv", "page", "write"]
            assert get(server, "/contests/1/held/look").status_code == 200
            assert get(server, "/healthz").status_code == 200
        assert {answer(caller) for caller in callers} == {200}


@pytest.mark.parametrize(("method", "made"), [("GET", []), ("POST", ["abandoned"])])
def test_a_waiting_read_is_dropped_if_its_client_goes_and_a_write_is_not(server, method, made):
    with holding(), line(server, head(f"{method} /leagues/busy/held/first?hold")):
        wait_for(lambda: visits(server), "the first request")
        with line(server, head(f"{method} /leagues/busy/held/abandoned")):
            assert visits(server) == ["first"]
        assert visits(server) == ["first"]
    with browser_at(server) as browser:
        last = browser.request(method, "/leagues/busy/held/last")
    assert [name for name in last.text.split() if name != "look"] == ["first", *made, "last"]


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_download_stops_when_its_client_goes(server, encoding):
    request = head("GET /leagues/busy/endless.csv", f"Accept-Encoding: {encoding}")
    with line(server, request) as caller:
        assert answer(caller) == 200
    # The league's next download has its turn only once that one has stopped.
    assert get(server, "/leagues/busy/held/next.csv").text == "next.csv"
