"""Starting that site, and calling it from any loopback address."""

import json
import socket
from contextlib import contextmanager, suppress
from http.client import HTTPResponse

import httpx

from tests.rig.server import PATIENCE, Server

HOME, ELSEWHERE = "127.0.0.2", "127.0.0.3"


def probe(*options, env=None, **limits):
    server = Server.on_test_database(*options)
    server.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.gurgitate_site.probe.settings",
        "PROBE_LIMITS": json.dumps(limits),
        **(env or {}),
    }
    return server


def browser_at(server, address="127.0.0.1", **options):
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    return httpx.Client(
        base_url=server.url, transport=transport, timeout=PATIENCE, trust_env=False, **options
    )


def get(server, path, address="127.0.0.1", headers=None, **options):
    with browser_at(server, address, **options) as browser:
        return browser.get(path, headers=headers)


def submit(browser, path, **fields):
    browser.get(path)
    [token] = (value for name, value in browser.cookies.items() if name.startswith("csrftoken"))
    return browser.post(path, data={"csrfmiddlewaretoken": token, **fields})


def head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode()


@contextmanager
def line(server, data=b"", address="127.0.0.1"):
    """A bare socket that has sent this much."""
    target = ("127.0.0.1", server.port)
    with socket.create_connection(target, PATIENCE, (address, 0)) as connection:
        connection.sendall(data)
        yield connection


def answer(connection):
    """The status, leaving the body unread."""
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status


def rest(connection):
    """All that comes until the server hangs up."""
    received = bytearray()
    with suppress(ConnectionError):
        while data := connection.recv(1 << 20):
            received += data
    return bytes(received)
