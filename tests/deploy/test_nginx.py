"""What nginx does by itself, seen from two stand-in servers that hang up without answering."""

import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.urls import reverse

from tests.deploy.nginx import Nginx
from tests.deploy.proxy import NAME, URL
from tests.rig.server import wait_for

TOKEN = "s3cr3t-T0KEN"
LARGEST_BODY = 13 * 1024 * 1024


@pytest.fixture
def heard():
    return []


@pytest.fixture
def nginx(heard):
    class HangUp(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            heard.append(self)

        do_POST = do_GET  # noqa: N815

    with ExitStack() as stack:
        servers = [stack.enter_context(HTTPServer(("127.0.0.1", 0), HangUp)) for _ in range(2)]
        for server in servers:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
        yield stack.enter_context(Nginx.before(*(server.server_port for server in servers)))


@pytest.fixture
def visitor(nginx):
    with nginx.client() as client:
        yield client


@pytest.mark.parametrize(("method", "servers"), [("GET", 2), ("POST", 1)])
def test_a_read_is_tried_on_the_other_server_and_a_post_never(visitor, heard, method, servers):
    assert visitor.request(method, "/contests/1/advance/").status_code == 502
    assert len(heard) == len({each.server for each in heard}) == servers


def test_a_visitor_cannot_choose_the_forwarded_headers(visitor, heard):
    visitor.post("/", headers={"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"})
    (request,) = heard
    assert request.headers.get_all("X-Forwarded-For") == ["127.0.0.1"]
    assert request.headers.get_all("X-Forwarded-Proto") == ["https"]
    assert request.headers["Host"] == NAME


def test_a_body_over_the_limit_reaches_no_server(visitor, heard):
    assert visitor.post("/", content=bytes(LARGEST_BODY + 1)).status_code == 413
    assert heard == []
    visitor.post("/", content=bytes(LARGEST_BODY))
    assert len(heard) == 1


def test_plain_http_is_sent_to_https(visitor, heard):
    assert visitor.get(f"http://{NAME}/a/?b=c").headers["Location"] == f"{URL}/a/?b=c"
    assert heard == []


def test_no_token_reaches_a_log_even_when_the_servers_fail(nginx, visitor):
    paths = [
        f"/contests/1/stream?watch={TOKEN}",
        f"/contests/1/%3Fwatch={TOKEN}",
        f"/sign-in/?next=/join/{TOKEN}/",
        reverse("join", args=[TOKEN]),
        reverse("sign-in-to-join", args=[TOKEN]),
        reverse("claim", args=[TOKEN]),
        reverse("reset-password", args=["MQ", TOKEN]),
    ]
    for path in paths:
        for site in (URL, f"http://{NAME}"):
            visitor.get(f"{site}{path}", headers={"Referer": f"{URL}{path}"})
    wait_for(lambda: nginx.logs.count("GET /") >= 2 * len(paths), "the log")
    assert TOKEN not in nginx.logs
    assert "GET /contests/1/stream 502" in nginx.logs
    assert "GET /join/- 502" in nginx.logs
