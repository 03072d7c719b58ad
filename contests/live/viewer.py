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
    __slots__ = ("_backlog", "_catching_up", "_gzip", "_on_closed", "_send", "_tail", "credentials")

    def __init__(
        self, send: Send, credentials: Credentials, *, gzip: bool, on_closed: Callable[[], object]
    ) -> None:
        self.credentials = credentials
        self._send = send
        self._gzip = gzip
        self._on_closed = on_closed
        self._tail = b""
        """The bytes that this stream is known to end with, once they are decompressed."""
        self._backlog: list[Packet | None] = []
        """None stands for the end of the stream."""
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def is_behind(self) -> bool:
        return self._catching_up is not None

    def show(self, packet: Packet) -> None:
        """A frame is the whole state, so a reader who is behind gets only the newest."""
        self._backlog.clear()
        self._write(packet)

    def end(self) -> None:
        self._write(None)

    def _message(self, packet: Packet | None) -> tuple[Message, bytes]:
        """The form of the packet that this reader can use now, and the tail that it leaves."""
        if packet is None:
            return _END, b""
        if not self._gzip:
            return packet.plain, b""
        if packet.before is self._tail:
            return packet.following, packet.tail
        return packet.alone, packet.data

    def _write(self, packet: Packet | None) -> None:
        if not self._catching_up:
            message, tail = self._message(packet)
            # Waking a task for each spectator would cost more than the write.
            if sent_at_once(self._send_if_open, message):
                self._tail = tail
                return
            self._catching_up = asyncio.create_task(self._catch_up())
        self._backlog.append(packet)

    async def _catch_up(self) -> None:
        room: Message = {"type": "http.response.body", "more_body": True}
        while self._backlog:
            await self._send_if_open(room)  # Writes nothing, and returns when there is room.
            message, self._tail = self._message(self._backlog.pop(0))
            await self._send_if_open(message)
        self._catching_up = None

    async def _send_if_open(self, message: Message) -> None:
        """uvicorn tells only a connection's last request that it has closed. Earlier ones raise."""
        try:
            await self._send(message)
        except RuntimeError:
            self._on_closed()
