"""Filling a new box from the starter."""

from charts.models import Box, Chart, Food
from charts.pictures import picture_for


def stock(box: Box) -> None:
    # Building the starter takes a moment that most processes never need to spend.
    from charts.starter.box import DECK, EVENTS, FOODS, PUSH_CHARTS  # noqa: PLC0415

    pushes = {
        name: Chart(box=box, kind=Chart.Kind.PUSH, name=name, rows=chart.to_json())
        for name, chart in PUSH_CHARTS.items()
    }
    events = [
        Chart(box=box, kind=Chart.Kind.EVENT, name=name, rows=rows)
        for name, rows in EVENTS.to_json().items()
    ]
    deck = Chart(box=box, kind=Chart.Kind.DECK, name="deck", rows=DECK.to_json())
    Chart.objects.bulk_create([*pushes.values(), *events, deck])
    Food.objects.bulk_create(
        Food(
            box=box,
            name=food.chart.name,
            unit=food.chart.unit,
            minutes=food.chart.minutes,
            cells=food.chart.cells,
            record=food.record,
            push=pushes[food.push],
            picture=picture_for(food.chart.name),
        )
        for food in FOODS
    )
