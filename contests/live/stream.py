"""`/contests/<id>/stream`: server-sent events, outside Django's request cycle."""

import asyncio
import re
from contextlib import suppress
from http import HTTPStatus

from django.core.exceptions import SuspiciousOperation
from django.db import DatabaseError
from django.http import Http404

from contests.live import packets
from contests.live.asgi import Receive, Scope, Send, until_disconnect
from contests.live.credentials import authorise
from contests.live.hub import Hub
from contests.live.threads import DatabaseThreads
from contests.live.viewer import Viewer

STREAM_PATH = re.compile(r"/contests/([0-9]{1,18})/stream")

_threads = DatabaseThreads("stream access", threads=2)
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),
]


async def stream(hub: Hub, contest_id: int, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["method"] != "GET":
        return await _refuse(send, HTTPStatus.METHOD_NOT_ALLOWED)
    access_changes = hub.access_changes
    try:
        credentials = await _threads.run(authorise, scope, contest_id)
    except Http404:
        return await _refuse(send, HTTPStatus.NOT_FOUND)
    except (SuspiciousOperation, ValueError):
        return await _refuse(send, HTTPStatus.BAD_REQUEST)
    except DatabaseError:
        return await _refuse(send, HTTPStatus.SERVICE_UNAVAILABLE)
    gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
    headers = [*_HEADERS, (b"content-encoding", b"gzip")] if gzip else _HEADERS
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send(
        {"type": "http.response.body", "body": packets.opening(gzip=gzip), "more_body": True}
    )
    connected = asyncio.create_task(until_disconnect(receive))
    viewer = Viewer(send, credentials, gzip=gzip, on_end=connected.cancel)
    with hub.watching(contest_id, viewer) as channel:
        if hub.access_changes != access_changes:
            channel.recheck_access()
        await asyncio.wait([connected])
    await viewer.caught_up()
    with suppress(RuntimeError):  # The connection has closed.
        await send({"type": "http.response.body"})
    return None


async def _refuse(send: Send, status: HTTPStatus) -> None:
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": status.phrase.encode()})
