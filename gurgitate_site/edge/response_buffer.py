"""Takes a response from Django as fast as it is made, so that a slow reader holds no thread."""

import asyncio
from contextlib import suppress

from django.conf import settings

from contests.live.asgi import Message, Send
from gurgitate_site.edge.refusals import Refused
from gurgitate_site.edge.spool import PIECE, Spool

_END: Message = {"type": "http.response.body"}


def _piece(data: bytes) -> Message:
    return {"type": "http.response.body", "body": data, "more_body": True}


def _sent_at_once(send: Send, message: Message) -> bool:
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


class ResponseBuffer:
    def __init__(self, send: Send, backlog: Spool) -> None:
        self._send, self._backlog = send, backlog
        self._catching_up: asyncio.Task[None] | None = None
        self._is_whole = False
        self.failure = ""
        """Why the response was left unfinished, after which uvicorn closes the connection."""

    async def put(self, message: Message) -> None:
        """Never waits and never raises, because either would leave Django's thread stuck."""
        if self.failure:
            return
        try:
            if message["type"] == "http.response.start":
                if not _sent_at_once(self._send, message):
                    self._fall_behind(message)
                return
            body = message["body"]
            for start in range(0, len(body), PIECE):
                self._write(body[start : start + PIECE])
            self._is_whole = not message.get("more_body")
        except (Refused, RuntimeError) as error:
            self._drop(str(error))

    async def finish(self) -> None:
        if self._catching_up:
            await asyncio.wait([self._catching_up])
        if self._is_whole and not self.failure:
            with suppress(RuntimeError):  # The connection has closed.
                await self._send(_END)

    def _write(self, data: bytes) -> None:
        if self._catching_up:
            self._backlog.write(data)
        elif not _sent_at_once(self._send, _piece(data)):
            self._fall_behind(_piece(data))

    def _fall_behind(self, first: Message) -> None:
        self._catching_up = asyncio.create_task(self._catch_up(first))

    async def _catch_up(self, first: Message) -> None:
        try:
            async with asyncio.timeout(settings.LIMITS.transfer_seconds):
                await self._send(first)
                while data := self._backlog.read():
                    await self._send(_piece(data))
        except TimeoutError:
            self._drop("The download took too long.")
        except RuntimeError as error:  # The connection has closed.
            self._drop(str(error))
        self._backlog.close()
        self._catching_up = None

    def _drop(self, reason: str) -> None:
        self.failure = reason
        self._backlog.close()
        if self._catching_up:
            self._catching_up.cancel()
