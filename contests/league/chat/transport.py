"""One request to an address that a user chose.

It goes straight to a transport adapter. A session would follow redirects or read their bodies,
and would take proxies and passwords from the environment.
"""

import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter
from urllib3.exceptions import HTTPError

from contests.league.chat.addresses import is_allowed_private

DEADLINE_SECONDS = 10.0
MOST_READ = 4096
_USER_AGENT = "Gurgitate (league chat)"


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class NoAnswer:
    why: str
    """Never a library's words, which quote the address."""
    may_have_arrived: bool = False
    is_forbidden: bool = False


def send(request: requests.Request) -> Answer | NoAnswer:
    deadline = _Deadline()
    try:
        prepared = request.prepare()
        prepared.headers["User-Agent"] = _USER_AGENT
        with closing(_adapter(prepared.url or "")) as adapter, deadline.over(adapter):
            response = adapter.send(prepared, stream=True, timeout=DEADLINE_SECONDS)
            with closing(response):
                return Answer(response.status_code, response.headers, _start_of(response))
    except InvalidIPAddress:
        why = "The address is not a public one, so the site did not connect to it."
        return NoAnswer(
            f"{why} The site’s owner can allow it in GURGITATE_CHAT_HOSTS.", is_forbidden=True
        )
    except (OSError, HTTPError, ValueError) as error:
        return _no_answer(error, deadline)


def _adapter(address: str) -> HTTPAdapter:
    if is_allowed_private(address):
        return HTTPAdapter()
    if not address.startswith("https:"):  # The owner allowed it once, and no longer does.
        raise InvalidIPAddress
    guarded: HTTPAdapter = IPFilterAdapter(is_https_proto=True)
    return guarded


def _start_of(response: requests.Response) -> bytes:
    """The status is the answer, even if the body never comes."""
    with suppress(OSError, HTTPError):
        return bytes(response.raw.read(MOST_READ, decode_content=False))
    return b""


def _no_answer(error: Exception, deadline: "_Deadline") -> NoAnswer:
    if not deadline.sockets:
        return NoAnswer("The service could not be reached. It is down, or its name is mistyped.")
    if deadline.has_passed or isinstance(error, requests.Timeout):
        why = f"The service did not answer within {DEADLINE_SECONDS:g} seconds."
    elif not deadline.was_connected:
        why = "No secure connection could be made. The service’s certificate may not be valid."
    else:
        why = "The service broke off without an answer."
    return NoAnswer(why, may_have_arrived=deadline.was_connected)


class _Deadline:
    """Cuts the connection when time is up. A timeout starts afresh with each byte that drips in."""

    def __init__(self) -> None:
        self.sockets: list[socket.socket] = []
        self.has_passed = self.was_connected = False

    @contextmanager
    def over(self, adapter: HTTPAdapter) -> Iterator[None]:
        pools: dict[str, Any] = adapter.poolmanager.pool_classes_by_scheme
        adapter.poolmanager.pool_classes_by_scheme = {
            scheme: type(pool.__name__, (pool,), {"ConnectionCls": self._watch(pool.ConnectionCls)})
            for scheme, pool in pools.items()
        }
        timer = threading.Timer(DEADLINE_SECONDS, self._cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            for each in self.sockets:
                each.close()

    def _watch(self, connection: Any) -> type:
        deadline = self

        class Watched(connection):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                made: socket.socket = super()._new_conn()
                deadline.sockets.append(made.dup())  # TLS takes the original over.
                if deadline.has_passed:  # Looking the name up cannot be interrupted.
                    deadline._cut()
                return made

            def connect(self) -> None:
                super().connect()
                deadline.was_connected = True

        return Watched

    def _cut(self) -> None:
        self.has_passed = True
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
