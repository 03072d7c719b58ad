"""The rows of an event or push chart, as they are typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest

from django.http import QueryDict
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from charts.models import Chart
from charts.names import fold, tidy
from charts.pieces.bands import Row
from charts.pieces.event import Effect, Event
from charts.sheets.sheet import number

# A row for each number. At seven inputs and a tick each, that is inside Django's 1,000 fields.
MOST_ROWS = 100

COLUMNS: dict[str, tuple[str, ...]] = {
    Chart.Kind.EVENT: ("from", "to", "text", "effect", "amount", "minutes", "chart"),
    Chart.Kind.PUSH: ("from", "to", "result"),
}
_EXTRAS = ("amount", "minutes", "chart")
_LABELS = {
    Effect.NONE: "No effect",
    Effect.CHART: "Draw on a chart",
    Effect.GRADES: "Move ± columns",
    Effect.PACE: "Eat at % pace",
    Effect.UNITS: "Total ± units",
    Effect.PERCENT: "Total ± %",
    Effect.WITHDRAW: "Withdraws",
    Effect.DISQUALIFY: "Disqualified",
}
# An event's JSON holds only what its effect takes.
_TAKES: dict[str, list[str]] = {
    effect: [key for key in Event("", effect, 1, 1, "any").to_json() if key in _EXTRAS]
    for effect in Effect
}


@lru_cache(maxsize=16)
def _effect_options(chosen: str) -> SafeString:
    """The page's script reads `data-takes` to show only the inputs that the effect needs."""
    options = (
        (effect, " ".join(_TAKES[effect]), " selected" * (effect == chosen), label)
        for effect, label in _LABELS.items()
    )
    return format_html_join("", '<option value="{}" data-takes="{}"{}>{}</option>', options)


@dataclass
class TypedRow:
    cells: dict[str, str]
    removed: bool = False
    added: bool = False
    faults: dict[str, str] = field(default_factory=dict)

    @property
    def is_used(self) -> bool:
        """Whether to save this row. One that is removed or left empty is skipped."""
        return not self.removed and any(v for k, v in self.cells.items() if k != "effect")

    @property
    def effect_options(self) -> SafeString:
        return _effect_options(self.cells["effect"])

    def to_row(self, charts: Mapping[str, str]) -> Row:
        """The row without the inputs that its effect hides. `charts` maps `fold(name)` to name."""
        takes = _TAKES.get(self.cells.get("effect", ""), [])
        row = {k: v for k, v in self.cells.items() if k not in _EXTRAS or k in takes}
        if "chart" in row:
            row["chart"] = charts.get(fold(row["chart"]), row["chart"])
        return row | {key: number(row[key]) for key in ("amount", "result") if key in row}


def stored_rows(chart: Chart) -> list[TypedRow]:
    columns = COLUMNS[chart.kind]
    return [TypedRow({key: str(row.get(key, "")) for key in columns}) for row in chart.rows]


def typed_rows(data: QueryDict, kind: str) -> list[TypedRow]:
    columns, removed = COLUMNS[kind], data.getlist("remove")
    lines = zip_longest(*map(data.getlist, columns), fillvalue="")
    rows = [
        TypedRow(dict(zip(columns, map(tidy, line), strict=True)), str(place) in removed)
        for place, line in enumerate(lines, 1)
    ]
    if "add" in data and len(rows) < MOST_ROWS:
        rows.append(TypedRow(dict.fromkeys(columns, ""), added=True))
    return rows
