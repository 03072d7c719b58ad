from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from roster.models import League


class Need(IntEnum):
    """How much a reminder asks of its reader."""

    NOW = 0
    """Other people are waiting."""
    SOON = 1
    NONE = 2
    """News, or a suggestion."""


class Deadline(NamedTuple):
    label: str
    """The words before the time, such as "Entries close"."""
    at: datetime

    @classmethod
    def of(cls, label: str, at: datetime | None) -> "Deadline | None":
        return cls(label, at) if at else None


@dataclass(frozen=True)
class Reminder:
    league: League
    text: str
    action: str
    url: str
    deadline: Deadline | None = None
    need: Need = Need.SOON

    @property
    def rank(self) -> tuple[Need, float]:
        return self.need, self.deadline.at.timestamp() if self.deadline else float("inf")

    @property
    def is_move(self) -> bool:
        return self.need != Need.NONE
