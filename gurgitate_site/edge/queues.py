"""Each league's and each contest's requests queue for Django's threads.

Python runs one thread at a time, so every busy thread slows the others. A busy league's requests
therefore wait on the event loop, where they cost nothing, and leave threads for everyone else.
"""

import asyncio
import re
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

from contests.live.asgi import Scope

# /reset/ has a queue too, because it may wait for a mail server, and so does practice at /play/.
# The API's are apart from the pages', so that people do not wait behind a script.
_PLACE = re.compile(r"(?:/api)?(?:/leagues/[^/]+/|/contests/[0-9]+/)|/reset/$|/play/")
_DOWNLOADS = (".csv", ".ics", ".json", ".zip")

# A queue lasts only while a request is in it.
_queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()


def is_read(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD")


def turn_for(scope: Scope) -> AbstractAsyncContextManager[None]:
    """A place runs one page, one download and one write at a time, each in order of arrival."""
    if scope["path"].endswith("/preview.png"):  # Drawing one takes a whole core, so all share one.
        return _queues.setdefault(("", "poster"), asyncio.Lock())
    if not (place := _PLACE.match(scope["path"])):
        return nullcontext()
    kind = "download" if scope["path"].endswith(_DOWNLOADS) else "page"
    return _queues.setdefault((place[0], kind if is_read(scope) else "write"), asyncio.Lock())
