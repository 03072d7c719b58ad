"""A box as CSV rows. Each row names its food or chart, so the file can be imported as it is."""

from collections.abc import Callable, Iterable

from charts.contents import Contents, LoadedFood
from charts.pieces.card import EVENT_CARD
from charts.pieces.grade import GRADES
from charts.sheets.writing import Rows


def food_rows(foods: Iterable[LoadedFood]) -> Rows:
    yield ["food", "unit", "minutes", "record", "push chart", "retired", "eat", *map(str, GRADES)]
    for food in foods:
        chart, retired = food.chart, "yes" if food.retired else "no"
        details = [chart.unit, chart.minutes, food.record_text, food.push_name, retired]
        for number, amounts in enumerate(chart.to_json()["chart"], 1):
            yield [food.name, *(details if number == 1 else [""] * len(details)), number, *amounts]


def event_rows(box: Contents) -> Rows:
    keys = ["from", "to", "text", "effect", "amount", "minutes"]
    yield ["chart", *keys, "next chart"]
    for name, rows in box.events.to_json().items():
        yield from ([name, *map(row.get, keys), row.get("chart")] for row in rows)


def push_rows(box: Contents) -> Rows:
    yield ["chart", "from", "to", "result"]
    for name, chart in box.pushes.items():
        yield from ([name, *row.values()] for row in chart.to_json())


def deck_rows(box: Contents) -> Rows:
    yield ["card", "event", "eat", "mod"]
    for number, card in enumerate(box.deck.cards):
        yield [number, *(card.to_json().values() if card else (EVENT_CARD, "", ""))]


FILES: dict[str, Callable[[Contents], Rows]] = {
    "foods": lambda box: food_rows(box.foods.values()),
    "events": event_rows,
    "pushes": push_rows,
    "deck": deck_rows,
}
