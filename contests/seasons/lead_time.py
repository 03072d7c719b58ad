"""How long before each start a season's entries close and its picks open."""

from datetime import UTC, datetime, timedelta

EVENING, DAY = 10, 24 * 60
LEAD_TIMES = {
    2: "Two minutes",
    5: "Five minutes",
    EVENING: "Ten minutes",
    60: "An hour",
    6 * 60: "Six hours",
    DAY: "A day",
    2 * DAY: "Two days",
    3 * DAY: "Three days",
}
"""What a host can choose, in minutes."""

SHORT_NOTICE = timedelta(minutes=EVENING)
"""Entries that are kept open for longer than usual still close this long before the start."""


def closing_time(start: datetime, lead: timedelta, opens: datetime) -> datetime:
    """When entries close for a contest that managers can first think about at `opens`.

    That is the lead time before the start, unless it would leave managers less than half as long
    to enter. Then they get that half, or half of all the time that there is if that is less.
    """
    start = start.astimezone(UTC)  # In a league's zone, a day can have 23 or 25 hours.
    left = start - opens
    lead_left = min(lead, left - min(left, lead) / 2)
    unit = timedelta(hours=1) if lead_left > timedelta(hours=3) else timedelta(minutes=1)
    return start - max(lead_left // unit * unit, min(lead, SHORT_NOTICE))
