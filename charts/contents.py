"""A box's foods, charts and deck as game pieces, parsed once and cached until the next edit."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from charts.models import Box, Chart, Food
from charts.pictures import ANY_FOOD
from charts.pieces.amount import Amount, format_short
from charts.pieces.card import Deck
from charts.pieces.event_charts import EventCharts
from charts.pieces.food import FoodChart
from charts.pieces.forecast import Expected, forecast
from charts.pieces.push import PushChart, read_push_chart
from charts.pieces.rating import SINGLE_GRADE_REACH, Rating


@dataclass(frozen=True)
class LoadedFood:
    """A food, with all that a contest on it needs."""

    id: int
    chart: FoodChart
    push_name: str
    push: PushChart
    deck: Deck
    record: Amount
    retired: bool
    picture: str = ANY_FOOD

    @property
    def name(self) -> str:
        return self.chart.name

    @property
    def key(self) -> str:
        """The food's key in `Eater.ratings`."""
        return str(self.id)

    @property
    def record_text(self) -> str:
        return format_short(self.record)

    def forecast(self, single_grade_up: int = SINGLE_GRADE_REACH) -> dict[Rating, Expected]:
        return forecast(self.chart, self.push, self.deck, single_grade_up)


@dataclass(frozen=True)
class Contents:
    foods: dict[int, LoadedFood]
    pushes: dict[str, PushChart]
    events: EventCharts
    deck: Deck
    chart_ids: dict[tuple[str, str], int]
    """The id of each `Chart`, by kind and name."""

    @property
    def menu(self) -> list[LoadedFood]:
        """The foods that are not retired."""
        return [food for food in self.foods.values() if not food.retired]


def contents(box: Box) -> Contents:
    return _read(box.pk, box.edition)


@lru_cache(maxsize=128)
def _read(box_id: int, _edition: UUID) -> Contents:
    charts = list(Chart.objects.filter(box=box_id).order_by("pk"))
    rows: dict[str, dict[str, list[dict[str, object]]]] = {kind: {} for kind in Chart.Kind}
    for chart in charts:
        rows[chart.kind][chart.name] = chart.rows
    deck = Deck.read(*rows[Chart.Kind.DECK].values())
    pushes = {name: read_push_chart(push) for name, push in rows[Chart.Kind.PUSH].items()}
    foods = {}
    for food in Food.objects.filter(box=box_id).select_related("push").order_by("pk"):
        foods[food.pk] = LoadedFood(
            id=food.pk,
            chart=FoodChart(food.name, food.unit, food.minutes, tuple(map(tuple, food.cells))),
            push_name=food.push.name,
            push=pushes.get(food.push.name) or read_push_chart(food.push.rows),
            deck=deck,
            record=food.record,
            retired=food.retired,
            picture=food.picture,
        )
    events = EventCharts.read(rows[Chart.Kind.EVENT])
    return Contents(foods, pushes, events, deck, {(c.kind, c.name): c.pk for c in charts})
