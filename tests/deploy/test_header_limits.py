"""The limits that the site leaves to its proxy, in both shipped configurations."""

import socket

import pytest

from tests.deploy.caddy import Caddy
from tests.deploy.nginx import Nginx
from tests.deploy.proxy import NAME
from tests.gurgitate_site.probe.calling import answer, rest


@pytest.fixture
def silent_port():
    """A server that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request, silent_port):
    if request.param == "nginx":
        changes = {"header_timeout 10s": "header_timeout 1s"}
        running = Nginx.before(silent_port, silent_port, changes=changes)
    else:
        running = Caddy.before(silent_port, changes={"read_header 10s": "read_header 1s"})
    with running as proxy:
        yield proxy


def test_headers_that_never_end_are_cut_off(proxy):
    with proxy.socket() as client:
        client.sendall(b"GET / HTTP/1.1\r\nHo")
        assert rest(client)[:12] in (b"", b"HTTP/1.1 400")


def test_headers_over_the_limit_are_refused(proxy):
    with proxy.client() as visitor:
        headers = {f"X-{number}": "a" * 7000 for number in range(11)}
        assert visitor.get("/", headers=headers).status_code in (400, 431)


def test_nginx_limits_the_requests_that_one_address_has_open(silent_port):
    changes = {"addresses 8000": "addresses 1", "timeout 2s;": "timeout 2s; proxy_read_timeout 1s;"}
    with (
        Nginx.before(silent_port, silent_port, changes=changes) as nginx,
        nginx.socket() as first,
        nginx.socket() as second,
    ):
        for client in (first, second):
            client.sendall(f"GET / HTTP/1.1\r\nHost: {NAME}\r\n\r\n".encode())
        assert {answer(first), answer(second)} == {429, 504}
