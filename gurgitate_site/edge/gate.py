"""Each request's way through the limits."""

import time
from contextlib import closing
from string import punctuation
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from django.conf import settings

from contests.live.asgi import Message, Receive, Scope, Send
from contests.live.hub import Hub
from contests.live.stream import STREAM_PATH, stream
from gurgitate_site import addresses, logs
from gurgitate_site.edge.cookies import tagging_cookies, untag_cookies
from gurgitate_site.edge.intake import take_in
from gurgitate_site.edge.outbox import Outbox
from gurgitate_site.edge.quota import Quota
from gurgitate_site.edge.refusals import Refused, refuse
from gurgitate_site.edge.spool import Spool
from gurgitate_site.guessing.tokens import screen_stream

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
            logs.refused(logs.describe(scope["method"], scope["path"]), address, refusal.reason)
            await refuse(refusal, scope, send)

    async def _stream(
        self, address: str, contest_id: int, scope: Scope, receive: Receive, send: Send
    ) -> None:
        self._streams.take(address)
        try:
            await stream(self._hub, screen_stream, contest_id, scope, receive, send)
        finally:
            self._streams.give_back(address)

    async def _page(self, address: str, scope: Scope, receive: Receive, send: Send) -> None:
        with closing(Spool(address)) as body, closing(Spool(address)) as backlog:
            if not await take_in(scope, receive, body):
                return

            async def replay() -> Message:
                return {"type": "http.request", "body": body.read(), "more_body": body.unread > 0}

            outbox = Outbox(send, scope["state"]["hang_up"], backlog)
            began = time.monotonic()
            await self._django(scope, replay, outbox.put)
            if (took := time.monotonic() - began) > _LIMITS.slow_seconds:
                logs.slow(logs.describe(scope["method"], scope["path"]), took)
            await outbox.finish()
