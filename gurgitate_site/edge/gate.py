"""Applies the limits to each request, and passes it to the stream or to Django."""

import asyncio
import time
from contextlib import closing
from string import punctuation
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from django.conf import settings

from contests.live.asgi import Message, Receive, Scope, Send, until_disconnect
from contests.live.hub import Hub
from contests.live.stream import STREAM_PATH, stream
from gurgitate_site import addresses, logs
from gurgitate_site.edge.cookies import tagging_cookies, untag_cookies
from gurgitate_site.edge.downloads import IS_WANTED
from gurgitate_site.edge.queues import is_read, turn_for
from gurgitate_site.edge.quota import Quota
from gurgitate_site.edge.refusals import Refused, refuse
from gurgitate_site.edge.request_body import read_body
from gurgitate_site.edge.response_buffer import ResponseBuffer
from gurgitate_site.edge.spool import Spool

_LIMITS = settings.LIMITS


class Gate:
    def __init__(self, wsgi: Any, hub: Hub) -> None:
        self._django: Any = WSGIMiddleware(wsgi, workers=8)
        self._hub = hub
        self._streams = Quota("open streams", _LIMITS.streams, _LIMITS.streams_per_address)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = addresses.of_scope(scope)
        if not scope["query_string"].isascii():  # a2wsgi would fail on it.
            scope["query_string"] = quote(scope["query_string"], punctuation).encode()
        untag_cookies(scope)
        try:
            if match := STREAM_PATH.fullmatch(scope["path"]):
                await self._stream(address, int(match[1]), scope, receive, send)
            else:
                await self._page(address, scope, receive, tagging_cookies(send))
        except Refused as refusal:
            logs.refused(_describe(scope), address, refusal.reason)
            await refuse(refusal, scope, send)

    async def _stream(
        self, address: str, contest_id: int, scope: Scope, receive: Receive, send: Send
    ) -> None:
        self._streams.take(address)
        try:
            await stream(self._hub, contest_id, scope, receive, send)
        finally:
            self._streams.release(address)

    async def _page(self, address: str, scope: Scope, receive: Receive, send: Send) -> None:
        with closing(Spool(address)) as body, closing(Spool(address)) as backlog:
            if not await read_body(scope, receive, body):
                return
            response = ResponseBuffer(send, backlog)
            connected = asyncio.create_task(until_disconnect(receive))
            scope[IS_WANTED] = lambda: not (connected.done() or response.failure)
            try:
                async with turn_for(scope):
                    # A write that has arrived is made, even if its sender has left the page.
                    if connected.done() and is_read(scope):
                        return
                    await self._run_django(scope, body, response)
                await response.finish()
            finally:
                connected.cancel()
            if response.failure:
                logs.refused(f"the rest of {_describe(scope)}", address, response.failure)

    async def _run_django(self, scope: Scope, body: Spool, response: ResponseBuffer) -> None:
        async def next_piece() -> Message:
            return {"type": "http.request", "body": body.read(), "more_body": body.unread > 0}

        began = time.monotonic()
        await self._django(scope, next_piece, response.put)
        if (took := time.monotonic() - began) > _LIMITS.slow_seconds:
            logs.slow(_describe(scope), took)


def _describe(scope: Scope) -> str:
    return logs.describe(scope["method"], scope["path"])
