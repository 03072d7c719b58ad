"""The form that adds or edits an event or push chart."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.http import QueryDict

from charts.differences import between, chart_values
from charts.editor import Editor
from charts.fields import ReadField
from charts.forms.row_merge import BySpan, by_span, overlay_rows
from charts.forms.rows import TypedRow, stored_rows, typed_rows
from charts.forms.seen import SeenForm
from charts.merge import ClashError, Values, edits
from charts.models import Box, Chart
from charts.names import fold
from charts.pieces.bands import BandChart, Row
from charts.pieces.event import Event
from charts.pieces.event_charts import part, title
from charts.pieces.faults import Fault, RuleError, quoted
from charts.pieces.push import read_push_chart


class ChartForm(SeenForm[Chart]):
    name = ReadField(max_length=40)

    def __init__(self, data: QueryDict | None, box: Box, chart: Chart) -> None:
        super().__init__(data, box, chart_values(chart) if chart.pk else {}, initial={})
        self.chart = chart
        self.rows = typed_rows(data, chart.kind) if data else stored_rows(chart)
        self.theirs: list[tuple[str, str, str]] = []
        if chart.pk:
            del self.fields["name"]
        if data and "add" in data:  # Nothing is checked until it is saved.
            self.initial, self.is_bound = data.dict(), False

    def _mark_clash(self, theirs: Values) -> None:
        self.theirs = between(self.cleaned_data["seen"], theirs)
        self.mark_seen(theirs, {})

    def _put(self, editor: Editor) -> Chart:
        kind = Chart.Kind(self.chart.kind)
        name = self.cleaned_data.get("name", self.chart.name)
        charts = editor.charts(kind)
        known = {fold(title(n)): n for n in charts} | {fold(n): n for n in charts}
        used = [row for row in self.rows if row.is_used]
        with _marking(used):
            rows = _read(kind, [row.to_row(known) for row in used])
        origins = dict(zip(rows, used, strict=True))
        if self.chart.pk:
            if name not in charts:
                raise RuleError("Someone has just deleted this chart.")
            rows = self._merge_rows(charts[name], rows)
        elif existing := charts.get(known.get(fold(name), "")):
            message = f"There is already a chart called {quoted(existing.name)}."
            raise RuleError(Fault(message, column="name"))
        spans = sorted(rows, key=lambda key: rows[key]["from"])
        with _marking([origins.get(key) for key in spans], part(name)):
            if kind == Chart.Kind.EVENT:
                editor.put_events({name: [rows[key] for key in spans]})
            else:
                editor.put_push(name, [rows[key] for key in spans])
        return editor.box.charts.get(kind=kind, name=name)

    def _merge_rows(self, chart: Chart, rows: BySpan) -> BySpan:
        """The stored rows with this user's edits. Raises `ClashError` if others' overlap."""
        seen, stored = self.cleaned_data["seen"], chart_values(chart)
        typed = chart_values(Chart(kind=chart.kind, rows=list(rows.values())))
        try:
            changes = self._merge(stored, dict.fromkeys(seen, "") | typed)
            kept = [row for key, row in by_span(chart.rows).items() if key not in changes]
            return _read(chart.kind, kept + [row for key, row in rows.items() if key in changes])
        except (ClashError, RuleError):
            # Two valid charts can merge into an invalid one, when both moved the same boundary.
            mine = [rows[key] for key in edits(seen, typed)]
            self.rows = stored_rows(Chart(kind=chart.kind, rows=overlay_rows(mine, chart.rows)))
            raise ClashError(stored) from None


def _read(kind: str, rows: Sequence[Row]) -> BySpan:
    chart = BandChart.read(rows, Event.read) if kind == Chart.Kind.EVENT else read_push_chart(rows)
    return by_span(chart.to_json())


@contextmanager
def _marking(rows: Sequence[TypedRow | None], own_part: str = "") -> Iterator[None]:
    """Move each fault that names one of these rows into it, and let the rest through."""
    try:
        yield
    except RuleError as error:
        rest = []
        for fault in error.faults:
            if fault.row and fault.part == own_part and (row := rows[fault.row - 1]):
                row.faults[fault.column] = fault.message
            else:
                rest.append(fault)
        raise RuleError(*rest) from None
