"""The starter push charts: one for each size of food, as +3 wings is little and +3 pounds a lot."""

from charts.pieces.amount import UNIT, Amount
from charts.pieces.push import PushChart, read_push_chart
from charts.starter.tables import read_charts

PUSH_CHARTS: dict[str, PushChart] = {
    name: read_push_chart(rows) for name, rows in read_charts("pushes").items()
}

_FOR_RECORDS_BELOW = {"Crumbs": 8, "Bites": 30, "Mouthfuls": 70, "Handfuls": 200}


def push_chart_for(record: Amount) -> str:
    """The name of the push chart for a food whose best total is this."""
    names = (name for name, limit in _FOR_RECORDS_BELOW.items() if record < limit * UNIT)
    return next(names, "Fistfuls")
