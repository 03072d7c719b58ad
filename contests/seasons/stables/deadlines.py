"""When a turn in the draft runs out, on a clock that stops overnight."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Night:
    """The same hours on the wall every night, so an hour more or less when the clocks change."""

    begins: time
    ends: time
    zone: ZoneInfo

    def spans(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each night that is not over by then. In UTC, where subtraction gives real time."""
        for days in count(-1):
            day = since.astimezone(self.zone).date() + days * _DAY
            morning = day + _DAY if self.ends < self.begins else day
            end = datetime.combine(morning, self.ends, self.zone).astimezone(UTC)
            if end > since:
                yield datetime.combine(day, self.begins, self.zone).astimezone(UTC), end


def deadline(start: datetime, allowed: timedelta, night: Night | None) -> datetime:
    at = start.astimezone(UTC)
    for begins, ends in night.spans(at) if night else ():
        if at + allowed <= begins:
            break
        allowed -= max(begins - at, timedelta())
        at = max(begins, ends)  # A short night can fall wholly in the hour that spring skips.
    return at + allowed
