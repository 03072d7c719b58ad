"""One open stream."""

import asyncio

from contests.live.asgi import Message, Send
from contests.live.packets import Packet
from contests.live.tickets import Ticket

_END: Message = {"type": "http.response.body"}


def sent_at_once(send: Send, message: Message) -> bool:
    """All or nothing: uvicorn waits only for a full socket, and before it writes anything."""
    sending = send(message)
    try:
        sending.send(None)
    except StopIteration:
        return True
    sending.close()
    return False


class Viewer:
    __slots__ = ("_backlog", "_catching_up", "_gzip", "_send", "ticket")

    def __init__(self, send: Send, ticket: Ticket, *, gzip: bool) -> None:
        self.ticket = ticket
        self._send = send
        self._gzip = gzip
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
            if sent_at_once(self._send, message):
                return
            self._catching_up = asyncio.create_task(self._catch_up())
        self._backlog.append(message)

    async def _catch_up(self) -> None:
        room: Message = {"type": "http.response.body", "more_body": True}
        while self._backlog:
            await self._send(room)  # Writes nothing, and returns when there is room.
            await self._send(self._backlog.pop(0))
        self._catching_up = None
