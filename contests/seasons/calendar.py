"""The contests that a new season starts with."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from charts.contents import LoadedFood
from contests.naming import automatic_name

MOST_WEEKS = 52


@dataclass(frozen=True)
class Slot:
    food: LoadedFood
    starts_at: datetime
    """In the league's zone. Adding days to it keeps the hour on the clock, summer or winter."""
    name: str
    """Empty for a final that is named after its season."""
    is_major: bool = False
    is_final: bool = False
    series: UUID | None = None
    """The event that it continues. None: go by its name and food."""


def fresh_calendar(
    foods: Sequence[LoadedFood],
    first: datetime,
    every: timedelta,
    final: LoadedFood | None = None,
    *,
    contests: int = 0,
    majors: int = 0,
) -> list[Slot]:
    """One contest on each food, or this many with the foods in turn. Majors are spread evenly."""
    contests = contests or len(foods)
    doubled = {n * contests // majors - 1 for n in range(1, majors + 1)}
    slots: list[Slot] = []
    for number in range(contests):
        food = foods[number % len(foods)]
        name = _free_name(food.name, number, {slot.name for slot in slots})
        slots.append(Slot(food, first + number * every, name, is_major=number in doubled))
    if final:
        slots.append(Slot(final, first + contests * every, "", is_final=True))
    return slots


def _free_name(food: str, number: int, taken: set[str]) -> str:
    usual = [automatic_name(food, n) for n in range(number, number + MOST_WEEKS)]
    numbered = (f"{usual[0]} {n}" for n in range(2, MOST_WEEKS + 2))
    return next(name for name in (*usual, *numbered) if name not in taken)
