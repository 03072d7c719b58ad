"""What the market is waiting for one manager to do."""

from collections.abc import Iterator

from contests.seasons.reminders import Reminder
from contests.seasons.stables.models import Stable


def market_reminders(stable: Stable) -> Iterator[Reminder]:
    yield from ()
