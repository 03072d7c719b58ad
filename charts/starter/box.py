"""Everything that a new league starts with. docs/starter-box.md gives the method."""

from collections.abc import Mapping
from dataclasses import dataclass

from charts.pieces.amount import Amount, parse_amount
from charts.pieces.card import EVENT_CARD, Deck
from charts.pieces.event_charts import EventCharts
from charts.pieces.food import FoodChart
from charts.pieces.rating import Rating
from charts.starter.generator import generate
from charts.starter.pushes import PUSH_CHARTS, push_chart_for
from charts.starter.tables import read_charts, read_table

__all__ = ["DECK", "EATERS", "EVENTS", "FOODS", "PUSH_CHARTS", "StarterEater", "StarterFood"]


@dataclass(frozen=True)
class StarterFood:
    chart: FoodChart
    record: Amount
    """The best result of a real contest."""
    push: str


@dataclass(frozen=True)
class StarterEater:
    name: str
    hometown: str
    bio: str
    age: int
    ratings: dict[str, Rating]

    def values(self, food_keys: Mapping[str, str]) -> dict[str, str]:
        """The card as an eater stores it, given each food's key by its name."""
        ratings = {food_keys[food]: str(rating) for food, rating in self.ratings.items()}
        return {"name": self.name, "hometown": self.hometown, "bio": self.bio, **ratings}


def _food(row: dict[str, str]) -> StarterFood:
    record = parse_amount(row["record"])
    chart = generate(row["food"], row["unit"], int(row["minutes"]), record)
    return StarterFood(chart, record, push_chart_for(record))


def _eater(row: dict[str, str]) -> StarterEater:
    foods = (food.chart.name for food in FOODS)
    ratings = {food: Rating.parse(row[food]) for food in foods if row[food]}
    return StarterEater(row["name"], row["hometown"], row["bio"], int(row["age"]), ratings)


FOODS = tuple(map(_food, read_table("foods")))
EATERS = tuple(map(_eater, read_table("eaters")))
EVENTS = EventCharts.read(read_charts("events"))
DECK = Deck.read([EVENT_CARD, *read_table("deck")])
