"""One open stream."""

import asyncio
from collections.abc import Callable

from contests.live.asgi import Message, Send
from contests.live.credentials import Credentials
from contests.live.packets import Packet

_END: Message = {"type": "http.response.body"}


def sent_at_once(send: Send, message: Message) -> bool:
    """Send the message unless that means waiting, and say whether it was sent.

    uvicorn waits only for a full socket, and before it writes anything, so it is all or nothing.
    """
    sending = send(message)
    try:
        sending.send(None)
    except StopIteration:
        return True
    sending.close()
    return False


class Viewer:
    __slots__ = ("_backlog", "_catching_up", "_gzip", "_on_closed", "_send", "credentials")

    def __init__(
        self, send: Send, credentials: Credentials, *, gzip: bool, on_closed: Callable[[], object]
    ) -> None:
        self.credentials = credentials
        self._send = send
        self._gzip = gzip
        self._on_closed = on_closed
        self._backlog: list[Message] = []
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def is_behind(self) -> bool:
        return self._catching_up is not None

    def show(self, packet: Packet) -> None:
        """A frame is the whole state, so a reader who is behind gets only the newest."""
        self._backlog.clear()
        self._write(packet.gzipped if self._gzip else packet.plain)

    def end(self) -> None:
        self._write(_END)

    def _write(self, message: Message) -> None:
        if not self._catching_up:
            # Waking a task for each spectator would cost more than the write.
            if sent_at_once(self._send_if_open, message):
                return
            self._catching_up = asyncio.create_task(self._catch_up())
        self._backlog.append(message)

    async def _catch_up(self) -> None:
        room: Message = {"type": "http.response.body", "more_body": True}
        while self._backlog:
            await self._send_if_open(room)  # Writes nothing, and returns when there is room.
            await self._send_if_open(self._backlog.pop(0))
        self._catching_up = None

    async def _send_if_open(self, message: Message) -> None:
        """uvicorn tells only a connection's last request that it has closed. Earlier ones raise."""
        try:
            await self._send(message)
        except RuntimeError:
            self._on_closed()
