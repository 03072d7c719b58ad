"""Which of one league's results a visitor has seen."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)
_PART = re.compile(r"(t?)([0-9]{1,17})")
_MOST_CONTESTS = 200  # Keeps a cookie well under its 4,096 bytes.


@dataclass(frozen=True)
class Seen:
    """Every result up to a moment, and these later contests.

    As text it is `t<microseconds>.<id>.<id>`, so a script can add a contest to the end.
    """

    until: datetime = _EPOCH
    contests: frozenset[int] = frozenset()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Skips whatever makes no sense, since a cookie can hold anything."""
        parts = [found.groups() for part in text.split(".") if (found := _PART.fullmatch(part))]
        until = max((int(number) for is_time, number in parts if is_time), default=0)
        contests = frozenset(int(number) for is_time, number in parts if not is_time)
        return cls(_EPOCH + until * _MICROSECOND, contests)

    def __str__(self) -> str:
        latest = sorted(self.contests)[-_MOST_CONTESTS:]
        return ".".join([f"t{(self.until - _EPOCH) // _MICROSECOND}", *map(str, latest)])

    def __or__(self, other: "Seen") -> "Seen":
        return Seen(max(self.until, other.until), self.contests | other.contests)
