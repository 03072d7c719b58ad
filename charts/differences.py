"""Charts as labelled text, so that two versions can be compared for the history."""

from charts.merge import Values
from charts.models import Chart, Food
from charts.pieces.amount import format_amount, format_short
from charts.pieces.bands import span
from charts.pieces.event import Event
from charts.pieces.event_charts import title
from charts.pieces.grade import GRADES


def between(before: Values, after: Values) -> list[tuple[str, str, str]]:
    """The label, old value and new value of everything that differs."""
    rows = ((key, before.get(key, ""), after.get(key, "")) for key in {**before, **after})
    return [(key[:1].upper() + key[1:], old, new) for key, old, new in rows if old != new]


def food_details(food: Food) -> dict[str, str]:
    return {
        "name": food.name,
        "unit": food.unit,
        "minutes": str(food.minutes),
        "record": format_short(food.record),
        "push": food.push.name,
        "retired": "yes" if food.retired else "",
        "picture": food.picture,
    }


def food_values(food: Food) -> dict[str, str]:
    """The food's details, and its cells under names such as `D14`."""
    return food_details(food) | {
        f"{grade.name}{number}": format_amount(amount)
        for number, row in enumerate(food.cells, 1)
        for grade, amount in zip(GRADES, row, strict=True)
    }


def chart_values(chart: Chart) -> dict[str, str]:
    if chart.kind == Chart.Kind.DECK:
        return {f"Card {number}": _card(row) for number, row in enumerate(chart.rows)}
    return {span(row["from"], row["to"]): row.get("result") or _event(row) for row in chart.rows}


def _card(row: str | dict[str, object]) -> str:
    return row if isinstance(row, str) else "EVENT {event}, EAT {eat}, MOD {mod}".format_map(row)


def _event(row: dict[str, object]) -> str:
    event = Event.read(row)
    return f"{event.text} ({event.describe()})"


def subject(chart: Chart) -> str:
    """The chart's name in a sentence, such as "the Mid-contest event chart"."""
    if chart.kind == Chart.Kind.DECK:
        return "the deck"
    name = title(chart.name) if chart.kind == Chart.Kind.EVENT else chart.name
    return f"the {name} {chart.kind} chart"
