"""uvicorn's connection, with the deadlines and sizes that uvicorn leaves to a proxy."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from gurgitate_site import addresses, logs
from gurgitate_site.edge.quota import Quota
from gurgitate_site.edge.refusals import Refused

HangUp: TypeAlias = Callable[[str], None]

_LIMITS = settings.LIMITS
_MOST_PIPELINED = 16
_open = Quota("open connections", _LIMITS.connections, _LIMITS.connections_per_address)


class Connection(HttpToolsProtocol):
    _patrol: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {**self.app_state, "hang_up": self.hang_up}
        self._address = addresses.of_peer(self.client)
        self._unanswered: list[RequestResponseCycle] = []
        self._idle_since = self._drained_at = self.loop.time()
        self._head_bytes, self._is_in_body = 0, False
        try:
            _open.take(self._address)
        except Refused as refusal:
            self.hang_up(refusal.reason)
        else:
            self._look_in()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._patrol:
            self._patrol.cancel()
            _open.give_back(self._address)
        self._disown()
        # Both refer back to this object, and the collector seldom runs.
        self._patrol, self.app_state = None, {}
        self.scope = self.cycle = None  # type: ignore[assignment]
        super().connection_lost(exc)

    def hang_up(self, reason: str) -> None:
        logs.refused("a connection", self._address, reason)
        self._disown()
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > _LIMITS.head_bytes:
            self.hang_up("Its headers are too large.")
        elif len(self._unanswered) > _MOST_PIPELINED:
            self.hang_up("It asks without waiting for answers.")

    def on_headers_complete(self) -> None:
        self._head_bytes, self._is_in_body = 0, True
        super().on_headers_complete()
        self._unanswered.append(self.cycle)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_in_body = False
        super().on_message_complete()

    def on_response_complete(self) -> None:
        del self._unanswered[:1]
        self._idle_since = self.loop.time()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._drained_at = self.loop.time()
        super().resume_writing()

    def _disown(self) -> None:
        """uvicorn tells only the newest request that its client has gone."""
        for cycle in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        self._unanswered.clear()

    def _look_in(self) -> None:
        """One slow timer for the connection's whole life costs a request nothing."""
        now = self.loop.time()
        self._patrol = self.loop.call_later(_LIMITS.head_seconds / 2, self._look_in)
        if self.transport.get_write_buffer_size():
            if now - self._drained_at > _LIMITS.stall_seconds:
                self.hang_up("It has stopped reading.")
            return
        self._drained_at = now
        # A browser reads the refusal of its upload only when it has sent the rest.
        patience = _LIMITS.stall_seconds if self._is_in_body else _LIMITS.head_seconds
        if not self._unanswered and now - self._idle_since > patience:
            if self._head_bytes:
                self.hang_up("Its headers took too long.")
            else:
                self.transport.close()  # Browsers open spare connections, so this is not news.
