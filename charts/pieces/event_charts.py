"""A box's event charts, which are checked together because they lead to one another."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, Self

from charts.pieces.bands import BandChart, Row
from charts.pieces.event import Event
from charts.pieces.faults import Fault, Faults, RuleError, quoted

PRE, MID, POST = "pre", "mid", "post"
REQUIRED = {PRE: "Pre-contest", MID: "Mid-contest", POST: "Post-contest"}
MOST_CHARTS = 50


def title(name: str) -> str:
    return REQUIRED.get(name) or name[:1].upper() + name[1:]


def chart_for(minute: int, minutes: int) -> str:
    """The name of the event chart that is used in this minute."""
    return PRE if minute == 1 else POST if minute == minutes else MID


def part(name: str) -> str:
    """How a fault names an event chart."""
    return f"event chart “{name}”"


@dataclass(frozen=True)
class EventCharts:
    charts: Mapping[str, BandChart[Event]]

    @classmethod
    def read(cls, rows_by_name: Mapping[str, Iterable[Row]]) -> Self:
        if len(rows_by_name) > MOST_CHARTS:
            raise RuleError(f"A box holds at most {MOST_CHARTS} event charts.")
        faults = Faults(
            Fault(f"The {part(name)} is missing.") for name in REQUIRED if name not in rows_by_name
        )
        charts = {}
        for name in [*REQUIRED, *sorted(rows_by_name.keys() - REQUIRED)]:
            if name in rows_by_name:
                with faults.at(part=part(name)):
                    charts[name] = BandChart.read(rows_by_name[name], Event.read)
        faults.raise_any()
        _check_links(charts)
        return cls(charts)

    def __getitem__(self, name: str) -> BandChart[Event]:
        return self.charts[name]

    def to_json(self) -> dict[str, list[dict[str, Any]]]:
        return {name: chart.to_json() for name, chart in self.charts.items()}


def _check_links(charts: Mapping[str, BandChart[Event]]) -> None:
    links = [
        (name, row, band.outcome.chart)
        for name, chart in charts.items()
        for row, band in enumerate(chart.bands, 1)
        if band.outcome.chart
    ]
    Faults(
        Fault(f"There is no event chart called {quoted(to)}.", row, "chart", part(name))
        for name, row, to in links
        if to not in charts
    ).raise_any()
    order = TopologicalSorter[str]()
    for name, _, to in links:
        order.add(to, name)
    try:
        order.prepare()
    except CycleError as error:
        loop = error.args[1]
        steps = set(pairwise(loop))
        Faults(
            Fault(f"This makes a loop: {' → '.join(loop)}.", row, "chart", part(name))
            for name, row, to in links
            if (name, to) in steps
        ).raise_any()
