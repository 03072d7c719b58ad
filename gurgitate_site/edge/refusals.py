"""Error pages sent from the event loop, with no thread and no database."""

from functools import cache
from http import HTTPStatus

from csp.utils import build_policy
from django.conf import settings
from django.template.loader import render_to_string

from contests.live.asgi import Scope, Send


class Refused(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason


@cache
def _page(status: HTTPStatus, reason: str) -> tuple[list[tuple[bytes, bytes]], bytes]:
    body = render_to_string(f"{status.value}.html", {"reason": reason}).encode()
    headers = {
        "content-type": "text/html; charset=utf-8",
        "content-length": str(len(body)),
        "content-security-policy": build_policy(),
        "referrer-policy": settings.SECURE_REFERRER_POLICY,
        "x-content-type-options": "nosniff",
        "cache-control": "no-store",
    }
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["retry-after"] = "30"
    return [(name.encode(), value.encode()) for name, value in headers.items()], body


async def refuse(refusal: Refused, scope: Scope, send: Send) -> None:
    headers, body = _page(refusal.status, refusal.reason)
    # Closing on a browser that is still sending would show it a reset and not this page, so
    # the rest of its body is thrown away as it comes.
    if refusal.status == HTTPStatus.REQUEST_TIMEOUT or b"expect" in dict(scope["headers"]):
        headers = [*headers, (b"connection", b"close")]
    await send({"type": "http.response.start", "status": refusal.status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
