"""One open stream.

It writes to uvicorn's socket itself, since going through ASGI would nearly double the time that a
crowd takes.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from contests.live.asgi import Send
from contests.live.credentials import Credentials
from contests.live.packets import Packet


class Viewer:
    __slots__ = (
        "_catching_up",
        "_flow",
        "_gzip",
        "_newest",
        "_tail",
        "_write",
        "credentials",
        "end",
    )

    def __init__(
        self, send: Send, credentials: Credentials, *, gzip: bool, on_end: Callable[[], object]
    ) -> None:
        """`send` is uvicorn's own, and has started a chunked response."""
        response: Any = getattr(send, "__self__")  # noqa: B009 - ASGI's type does not have it
        self._write, self._flow = response.transport.write, response.flow
        self.credentials = credentials
        self.end = on_end
        self._gzip = gzip
        self._tail = b""
        """The bytes that this stream is known to end with, once they are decompressed."""
        self._newest: Packet
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def is_behind(self) -> bool:
        return self._catching_up is not None

    def show(self, packet: Packet) -> None:
        """A frame is the whole state, so a reader who is behind gets only the newest."""
        if self._catching_up or self._flow.write_paused:
            self._newest = packet
            self._catching_up = self._catching_up or asyncio.create_task(self._catch_up())
            return
        if not self._gzip:
            chunk = packet.plain
        elif packet.before is self._tail:
            chunk, self._tail = packet.following, packet.tail
        else:
            chunk, self._tail = packet.alone, packet.data
        try:
            self._write(chunk)
        except RuntimeError:  # uvicorn tells only a connection's last request that it has closed.
            self.end()

    async def caught_up(self) -> None:
        while self._catching_up:
            await self._catching_up

    async def _catch_up(self) -> None:
        await self._flow.drain()
        self._catching_up = None
        self.show(self._newest)
