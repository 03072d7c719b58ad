import hashlib
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from django.db import connection

from tests.gurgitate_site.probe.calling import (
    ELSEWHERE,
    HOME,
    answer,
    browser_at,
    get,
    head,
    line,
    probe,
    rest,
)
from tests.gurgitate_site.probe.urls import big_pieces
from tests.rig.server import wait_for

pytestmark = pytest.mark.usefixtures("transactional_db")
UPLOAD = "multipart/form-data; boundary=x"
AROUND_A_FILE = (
    b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n',
    b"\r\n--x--\r\n",
)
MORE_THAN_THE_THREADS = 14


def upload_of(size):
    return head("POST /digest", f"Content-Length: {size}")


def test_a_body_arrives_whole_up_to_its_limit_and_is_refused_past_it(subtests):
    with probe() as server, browser_at(server) as browser:
        for kind, most in ((UPLOAD, 13_000_000), ("application/x-www-form-urlencoded", 500_000)):
            before, after = AROUND_A_FILE if kind == UPLOAD else (b"", b"")
            content = (b"0123456789" * (most // 10))[len(before + after) :]
            body, headers = before + content + after, {"Content-Type": kind}
            for framing, frame in (("length", bytes), ("chunks", lambda data: iter([data]))):
                with subtests.test(kind=kind, framing=framing):
                    taken = browser.post("/digest", content=frame(body), headers=headers)
                    assert taken.text == hashlib.sha256(content).hexdigest()
                    refused = browser.post("/digest", content=frame(body + b"!"), headers=headers)
                    assert refused.status_code == 413
                    assert "up to 12\u00a0MB" in refused.text
                    assert "css/base.css" in refused.text
                    assert "default-src 'self'" in refused.headers["Content-Security-Policy"]

        with subtests.test("before any of it is sent"), line(server, upload_of(10**12)) as caller:
            assert answer(caller) == 413

        with subtests.test("before it ends"):
            endless = head("POST /digest", "Transfer-Encoding: chunked") + b"fffff\r\n"
            with line(server, endless + bytes(500_001)) as caller:
                assert answer(caller) == 413

        with subtests.test("a query that is not ASCII"), line(server, head("GET /?é")) as caller:
            assert answer(caller) in (200, 400)
        assert "Refused POST /digest from 127.0.0.1" in server.output
        assert "Traceback" not in server.output


def test_stalled_senders_and_readers_hold_no_thread_and_lose_nothing():
    with probe(stall_seconds=600) as server, ExitStack() as stack:

        def crowd(data):
            return [stack.enter_context(line(server, data)) for _ in range(MORE_THAN_THE_THREADS)]

        senders, readers = crowd(upload_of(2) + b"a"), crowd(head("GET /big"))
        downloads = [stack.enter_context(HTTPResponse(reader)) for reader in readers]
        for download in downloads:
            download.begin()
        assert get(server, "/healthz").status_code == 200
        senders[0].sendall(b"b")
        assert answer(senders[0]) == 200
        assert downloads[0].read() == b"first," + b"".join(big_pieces())


def test_a_download_starts_before_it_has_all_been_made():
    with probe() as server, browser_at(server) as browser, connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(1)")
        with browser.stream("GET", "/big", headers={"Accept-Encoding": "identity"}) as download:
            pieces = download.iter_bytes()
            first = next(pieces)
            cursor.execute("SELECT pg_advisory_unlock(1)")
            assert first == b"first,"
            assert sum(map(len, pieces)) == 12_000_000


def test_a_form_that_stops_arriving_is_refused():
    with probe(stall_seconds=0.4) as server, line(server, upload_of(2) + b"a") as caller:
        page = rest(caller)
    assert page.startswith(b"HTTP/1.1 408")
    assert b"took too long to arrive" in page


def test_a_transfer_has_a_deadline_even_if_it_never_quite_stalls():
    with probe(transfer_seconds=0.3, stall_seconds=600) as server:
        with line(server, upload_of(2) + b"a") as caller:
            assert answer(caller) == 408
        with line(server, head("GET /big")) as caller:
            server.wait_to_print("The download took too long")
            assert not rest(caller).endswith(b"0\r\n\r\n")  # It does not pass for a whole file.
    assert "ERROR" not in server.output


def test_bytes_in_waiting_are_bounded_by_address_and_in_all():
    def upload(address, size):
        with line(server, upload_of(size) + bytes(size), address) as caller:
            return answer(caller)

    with probe(waiting_bytes=30_000, waiting_bytes_per_address=20_000) as server:
        with line(server, upload_of(20_000) + bytes(19_000), HOME):
            assert get(server, "/healthz").status_code == 200
            assert upload(HOME, 2000) == 429
            assert upload(ELSEWHERE, 2000) == 200
            assert upload(ELSEWHERE, 12_000) == 503
        wait_for(lambda: upload(HOME, 20_000) == 200, "the room to be given back")
        with line(server, head("GET /big"), HOME):
            server.wait_to_print("GET /big from 127.0.0.2. Your address has too many transfers")
        wait_for(lambda: upload(HOME, 20_000) == 200, "the room to be given back")
