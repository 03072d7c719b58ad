"""Log messages, without tokens or floods. The settings name this, so it imports no models."""

import logging
import re
import time
from collections import Counter
from threading import Lock

from django.urls import Resolver404, resolve

from gurgitate_site.postgres.problems import problem_behind

logger = logging.getLogger("gurgitate")

_BEFORE_A_TOKEN = r"(?:/|%2F)(?:welcome|join|reset)(?:/|%2F)|watch(?:_\d+)?(?:=|%3D)"
# A route's own "<str:token>" is left to stand.
_TOKEN = re.compile(rf"""({_BEFORE_A_TOKEN})(?!<)[^\s"'&]+""", re.IGNORECASE)
_MOST_A_MINUTE = 10
# uvicorn says this of each response that the gate cuts short, having logged its own reason.
_CUT_SHORT = "ASGI callable returned without completing response."


def describe(method: str, path: str) -> str:
    """By its pattern, because even a mistyped path may have a token in it."""
    try:
        return f"{method} /{resolve(path).route}"
    except Resolver404:
        return f"{method} of a {'stream' if path.endswith('/stream') else 'file or unknown page'}"


def refused(what: str, who: str, reason: str) -> None:
    # With the reason in the template, a flood of one kind does not hide the others.
    logger.warning("Refused %s from %s. " + reason.replace("%", "%%"), what, who)


def slow(what: str, seconds: float) -> None:
    logger.warning("Slow: %s took %.1f s.", what, seconds)


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1[hidden]", super().format(record))


class RepeatFilter(logging.Filter):
    """What a stranger or an outage can cause at will gets one line, and only so many a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._mutex = Lock()
        self._since = time.monotonic()
        self._seen: Counter[tuple[str, str]] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        kind = str(record.msg)
        if kind == _CUT_SHORT:
            return False
        if problem := problem_behind(error):
            kind = record.msg = f"{problem} (%s)"
            record.args, record.exc_info = (str(error).partition("\n")[0],), None
        elif record.name.startswith("django.security."):
            kind, record.exc_info = "", None
        elif record.levelno != logging.WARNING:
            return True
        count = self._count(record.name, kind)
        if count == _MOST_A_MINUTE:
            record.msg = f"{record.msg} (No more like this for up to a minute.)"
        return count <= _MOST_A_MINUTE

    def _count(self, name: str, kind: str) -> int:
        with self._mutex:
            if time.monotonic() - self._since > 60:
                self._since, self._seen = time.monotonic(), Counter()
            self._seen[name, kind] += 1
            return self._seen[name, kind]
