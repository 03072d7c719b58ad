"""Reads a request's whole body before Django starts, so that a slow sender holds no thread."""

import asyncio
from http import HTTPStatus

from django.conf import settings

from charts.sheets.limits import LARGEST_FILE
from contests.live.asgi import Receive, Scope
from gurgitate_site.edge.refusals import Refused
from gurgitate_site.edge.spool import Spool

_LIMITS = settings.LIMITS
_FRAMING = (b"content-length", b"transfer-encoding")
# An upload's own limit leaves room for the form around the file, which the sender cannot weigh.
_TOO_LARGE = (
    f"The site takes files of up to {LARGEST_FILE // 1_000_000}\u00a0MB, "
    f"and other forms of up to {_LIMITS.form_bytes // 1000}\u00a0KB."
)


async def read_body(scope: Scope, receive: Receive, body: Spool) -> bool:
    """False if the client left before it had finished."""
    headers = dict(scope["headers"])
    if headers.keys().isdisjoint(_FRAMING):
        return True
    is_upload = headers.get(b"content-type", b"").lower().startswith(b"multipart/form-data")
    most = _LIMITS.upload_bytes if is_upload else _LIMITS.form_bytes
    _check_size(int(headers.get(b"content-length", b"").lstrip(b"0") or 0), most)
    clock = asyncio.get_running_loop().time
    deadline, more = clock() + _LIMITS.transfer_seconds, True
    while more:
        try:
            async with asyncio.timeout_at(min(deadline, clock() + _LIMITS.stall_seconds)):
                message = await receive()
        except TimeoutError:
            raise Refused(HTTPStatus.REQUEST_TIMEOUT, "The form took too long to arrive.") from None
        if message["type"] == "http.disconnect":
            return False
        _check_size(body.size + len(message["body"]), most)
        body.write(message["body"])
        more = message["more_body"]
    # Django reads only as much as Content-Length says, which a chunked request leaves out.
    others = [header for header in scope["headers"] if header[0] not in _FRAMING]
    scope["headers"] = [*others, (b"content-length", b"%d" % body.size)]
    return True


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE)
