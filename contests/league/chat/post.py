"""What a message says, in no service's format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

MOST_MENTIONS = 50
"""Discord allows 100, but its 2,000 characters would not hold them."""


class StaleError(Exception):
    """The message is no longer worth sending. The text tells the host why."""


class Link(NamedTuple):
    text: str
    url: str


class Deadline(NamedTuple):
    text: str
    """The words that lead up to the time."""
    at: datetime


class Person(NamedTuple):
    name: str
    chat_id: str
    """Empty if they have given none."""


class Picture(NamedTuple):
    url: str
    """Empty if only members could fetch it."""
    png: Callable[[], bytes]


@dataclass(frozen=True)
class Post:
    """Any of its text may be a user's, so each service escapes all of it."""

    headline: str
    link: Link
    lines: Sequence[str] = ()
    spoiler: Sequence[str] = ()
    """Lines that give a result away."""
    deadline: Deadline | None = None
    people: Sequence[Person] = ()
    """Whose move it is."""
    picture: Picture | None = None
    facts: Mapping[str, object] = field(default_factory=dict)
    """The same news for a program to read."""

    @property
    def mentions(self) -> list[str]:
        ids = dict.fromkeys(person.chat_id for person in self.people if person.chat_id)
        return list(ids)[:MOST_MENTIONS]

    @property
    def text(self) -> str:
        return "\n".join([self.headline, *self.lines])
