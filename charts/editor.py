"""Every write to a box. Forms and imports come through here, so they share one set of checks."""

import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import F, RestrictedError
from django.db.models.functions import Abs

from charts import differences
from charts.food_details import check_name, read_details
from charts.merge import Values
from charts.models import Box, Change, Chart, Food
from charts.names import fold
from charts.pictures import picture_for
from charts.pieces.amount import Amount
from charts.pieces.bands import Row
from charts.pieces.card import Deck
from charts.pieces.event_charts import REQUIRED, EventCharts, title
from charts.pieces.faults import Fault, RuleError, quoted
from charts.pieces.food import read_cells
from charts.pieces.push import read_push_chart
from charts.sheets.sheet import heading
from charts.signals import box_edited, box_opened, food_changed
from charts.starter.pushes import push_chart_for
from charts.writes import box_write

MOST_FOODS = 100
MOST_PUSH_CHARTS = 50


@contextmanager
def editing(box: Box, by_id: int | None) -> Iterator["Editor"]:
    """Yields an `Editor` inside the league's write. The edit is saved whole or not at all."""
    with box_write(pk=box.pk) as current:
        box_opened.send(Box, box=current)
        editor = Editor(current, by_id)
        yield editor
        Change.objects.bulk_create(editor.changes, batch_size=2000)
        box_edited.send(Box, box=current)


def delete_error(chart: Chart) -> str:
    """Why this chart cannot be deleted, or "" if it can."""
    if chart.kind == Chart.Kind.PUSH:
        users = [food.name for food in chart.foods.order_by("pk").only("name", "push")]
    elif chart.kind == Chart.Kind.EVENT and chart.name not in REQUIRED:
        events = Chart.objects.filter(box=chart.box_id, kind=chart.kind).order_by("pk")
        users = [title(e.name) for e in events.filter(rows__contains=[{"chart": chart.name}])]
    else:
        return "Every contest needs this chart, so it cannot be deleted."
    return f"This chart cannot be deleted while it is used by {', '.join(users)}." if users else ""


class Editor:
    """Changes a box and records its history. A `RuleError` from a method undoes the whole edit."""

    def __init__(self, box: Box, by_id: int | None) -> None:
        self.box = box
        self.by_id = by_id
        self.changes: list[Change] = []

    def note(
        self, kind: str, action: str, subject: str, pk: int | None, edits: object = ()
    ) -> None:
        """Add a line to the league's history, saved when the edit ends."""
        self.changes.append(
            Change(
                box_id=self.box.pk,
                by_id=self.by_id,
                kind=kind,
                action=action,
                subject=subject,
                subject_id=pk,
                edits=edits,
            )
        )

    def charts(self, kind: Chart.Kind) -> dict[str, Chart]:
        return {chart.name: chart for chart in self.box.charts.filter(kind=kind).order_by("pk")}

    def push_for(self, record: Amount) -> str:
        """A new food's push chart: the starter's for its size, or else the nearest food's."""
        names = list(self.charts(Chart.Kind.PUSH))
        if push_chart_for(record) in names:
            return push_chart_for(record)
        nearest = self.box.foods.order_by(Abs(F("record") - record)).first()
        return nearest.push.name if nearest else next(iter(names), "")

    def put_events(self, rows_by_name: Mapping[str, Iterable[Row]]) -> None:
        """Add or replace these event charts, checked together with the rest."""
        for name in rows_by_name:
            check_name(name)
        stored = {name: chart.rows for name, chart in self.charts(Chart.Kind.EVENT).items()}
        checked = EventCharts.read({**stored, **rows_by_name}).to_json()
        for name in rows_by_name:
            self._put_chart(Chart.Kind.EVENT, name, checked[name])

    def put_push(self, name: str, rows: Iterable[Row]) -> None:
        check_name(name)
        if len(self.charts(Chart.Kind.PUSH).keys() | {name}) > MOST_PUSH_CHARTS:
            raise RuleError(f"A box holds at most {MOST_PUSH_CHARTS} push charts.")
        self._put_chart(Chart.Kind.PUSH, name, read_push_chart(rows).to_json())

    def put_deck(self, rows: Iterable[str | Row]) -> None:
        self._put_chart(Chart.Kind.DECK, "deck", Deck.read(rows).to_json())

    def put_food(
        self, food: Food, details: Values, cells: Sequence[Sequence[object]] | None
    ) -> None:
        """Change some of a food's details, its cells or both. An unsaved `food` is added."""
        before = differences.food_values(food) if food.pk else {}
        fields = read_details(details, self.charts(Chart.Kind.PUSH))
        if cells is not None:
            fields["cells"] = read_cells(cells)
        others = self.box.foods.exclude(pk=food.pk)
        names = list(others.values_list("name", flat=True))
        if "name" in fields and heading(fields["name"]) in map(heading, names):
            message = f"There is already a food called {quoted(fields['name'])}."
            raise RuleError(Fault(message, column="name"))
        if len(names) >= MOST_FOODS:
            raise RuleError(f"A box holds at most {MOST_FOODS} foods.")
        if fields.get("retired") and food.pk:
            self._keep_one_food(food)
        if not food.pk:
            fields.setdefault("picture", picture_for(fields["name"]))
        for name, value in fields.items():
            setattr(food, name, value)
        if edits := differences.between(before, differences.food_values(food)):
            food.box = self.box
            self._new_edition()
            food.save()
            food_changed.send(Food, food=food)
            action = "changed" if before else "added"
            self.note(Change.Kind.CHART, action, f"the {food.name} chart", None, edits)

    def delete_food(self, food: Food) -> None:
        """Delete an unused food. Eaters' ratings for it stay stored, but are never read again."""
        self._keep_one_food(food)
        edits = differences.between(differences.food_values(food), {})
        try:
            food.delete()
        except RestrictedError:
            message = f"{food.name} has a place in a contest or season, so can only be retired."
            raise RuleError(message) from None
        self._new_edition()
        self.note(Change.Kind.CHART, "deleted", f"the {food.name} chart", None, edits)

    def delete_chart(self, chart: Chart) -> None:
        if reason := delete_error(chart):
            raise RuleError(reason)
        edits = differences.between(differences.chart_values(chart), {})
        chart.delete()
        self._new_edition()
        self.note(Change.Kind.CHART, "deleted", differences.subject(chart), None, edits)

    def _keep_one_food(self, food: Food) -> None:
        if not self.box.foods.exclude(pk=food.pk).filter(retired=False).exists():
            raise RuleError("A league needs at least one food on the menu.")

    def _put_chart(self, kind: Chart.Kind, name: str, rows: list[Any]) -> None:
        stored = self.charts(kind)
        chart = stored.get(name) or Chart(box=self.box, kind=kind, name=name, rows=[])
        if not chart.pk and fold(name) in map(fold, stored):
            message = f"There is already a chart called {quoted(name)}."
            raise RuleError(Fault(message, column="name"))
        before = differences.chart_values(chart)
        action = "changed" if chart.pk else "added"
        chart.rows = rows
        if edits := differences.between(before, differences.chart_values(chart)):
            self._new_edition()
            chart.save()
            self.note(Change.Kind.CHART, action, differences.subject(chart), None, edits)

    def _new_edition(self) -> None:
        """Change the box's edition, so that every process drops its cached contents."""
        self.box.edition = uuid.uuid4()
        self.box.save(update_fields=["edition"])
