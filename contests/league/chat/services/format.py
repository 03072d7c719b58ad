"""What the sender needs to know of a service."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass

from requests import Request

from contests.league.chat.models import Chat, Message
from contests.league.chat.post import Post


@dataclass(frozen=True)
class Format:
    request: Callable[[Chat, Message, Post], Request]
    gone: Container[int]
    """The statuses by which it says that the address will never work again."""
    reason: Callable[[bytes], str]
    """Its own words for a refusal, from the body of the answer."""
    id_pattern: re.Pattern[str]
    id_help: str


def fitted(lines: Iterable[str], most: int) -> str:
    """As many whole lines as a service's limit allows, so that no cut falls inside an escape."""
    kept: list[str] = []
    for line in lines:
        if _length("\n".join([*kept, line, "…"])) > most:
            return "\n".join([*kept, "…"])
        kept.append(line)
    return "\n".join(kept)


def _length(text: str) -> int:
    """An emoji counts twice, as it does for some services."""
    return len(text.encode("utf-16-le")) // 2
