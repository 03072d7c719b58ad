"""Everything that is fixed before the first card: charts, field and house rules."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from charts.pieces.card import Deck
from charts.pieces.event_charts import EventCharts
from charts.pieces.faults import RuleError, quoted
from charts.pieces.food import FoodChart
from charts.pieces.push import PushChart
from charts.pieces.rating import SINGLE_GRADE_REACH, Rating

SMALLEST_FIELD, LARGEST_FIELD = 2, 12


@dataclass(frozen=True)
class HouseRules:
    single_grade_up: int = SINGLE_GRADE_REACH
    eat_off: bool = False

    def __post_init__(self) -> None:
        if self.single_grade_up not in {1, 2}:
            raise RuleError(f"single_grade_up is 1 or 2, not {self.single_grade_up}.")


@dataclass(frozen=True)
class Entrant:
    name: str
    rating: Rating


@dataclass(frozen=True)
class Charts:
    """The part of a box that one contest uses."""

    food: FoodChart
    push: PushChart
    events: EventCharts
    deck: Deck

    def to_json(self) -> dict[str, Any]:
        return {
            "food": self.food.to_json(),
            "push": self.push.to_json(),
            "events": self.events.to_json(),
            "deck": self.deck.to_json(),
        }


def check_field_size(size: int) -> None:
    if not SMALLEST_FIELD <= size <= LARGEST_FIELD:
        raise RuleError(f"A field has {SMALLEST_FIELD} to {LARGEST_FIELD} eaters, not {size}.")


@dataclass(frozen=True)
class Setup:
    charts: Charts
    field: tuple[Entrant, ...]
    rules: HouseRules = HouseRules()

    def __post_init__(self) -> None:
        check_field_size(len(self.field))
        name, count = Counter(entrant.name for entrant in self.field).most_common(1)[0]
        if count > 1:
            raise RuleError(f"{quoted(name)} is in the field twice.")
