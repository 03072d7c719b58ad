"""Which kind of table each sheet of a file is, and whether it is the kind that was asked for."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from charts.editor import Editor
from charts.models import Chart
from charts.pieces.event_charts import REQUIRED
from charts.pieces.faults import Faults, RuleError
from charts.sheets import load_foods
from charts.sheets.limits import check_row_counts
from charts.sheets.naming import wrong_target
from charts.sheets.sheet import Sheet, Table, heading
from roster.eaters.imports import picture_sheet, roster_sheet

Tables: TypeAlias = dict[str, list[Table]]


class Kind(NamedTuple):
    noun: str
    is_header: Callable[[set[str]], bool]


KINDS = {
    "push": Kind("push chart", {"from", "to", "result"}.issubset),
    "event": Kind("event chart", {"from", "to", "effect"}.issubset),
    "deck": Kind("deck", {"event", "eat", "mod"}.issubset),
    "food": Kind("food chart", load_foods.is_header),
    "roster": Kind("roster", roster_sheet.is_header),
    "picture": Kind("list of pictures", picture_sheet.is_header),
}
_NO_HEADER = (
    "No header row was found. A roster needs a “name” column; a food chart, A to X; an event "
    "chart, from, to and effect; a push chart, from, to and result; the deck, event, eat and mod; "
    "past results, eater, total, and contest or date."
)


def sheets_of_notes(sheets: list[Sheet]) -> list[Sheet]:
    """Sheets of single cells, beside at least one that is something more."""
    shown = [sheet for sheet in sheets if not sheet.hidden]
    notes = [
        sheet
        for sheet in shown
        if all(sum(map(bool, line.cells)) == 1 for line in sheet.lines)
        and not sheet.table(roster_sheet.is_header)
    ]
    return notes if len(notes) < len(shown) else []


def sort_tables(sheets: list[Sheet]) -> Tables:
    """Each sheet under the kind that its header shows it to be."""
    check_row_counts([len(sheet.lines) for sheet in sheets])
    faults = Faults()
    tables: Tables = {key: [] for key in KINDS}
    notes = sheets_of_notes(sheets)
    for sheet in (sheet for sheet in sheets if not sheet.hidden and sheet not in notes):
        with faults.at(part=sheet.name if len(sheets) > 1 else ""):
            found = {key: t for key, kind in KINDS.items() if (t := sheet.table(kind.is_header))}
            if not found:
                raise RuleError(_NO_HEADER)
            # A title can look like a header, but never a wider one than the real thing.
            key = max(found, key=lambda key: sum(map(bool, found[key].header.cells)))
            tables[key].append(found[key])
    faults.raise_any()
    return tables


def chart_names(editor: Editor) -> dict[str, list[str]]:
    """What the box holds, for the kinds that have names."""
    return {
        "push": list(editor.charts(Chart.Kind.PUSH)),
        "event": list(editor.charts(Chart.Kind.EVENT)),
        "food": list(editor.box.foods.order_by("pk").values_list("name", flat=True)),
    }


def check_target(editor: Editor, tables: Tables, into: str, kind: str) -> None:
    """A file for one food or chart must be one table, of that kind.

    Unless `kind` says which that is, the name does. A new name may be any kind of chart.
    """
    names = chart_names(editor)
    names["event"] += REQUIRED.values()
    named = [key for key in names if heading(into) in map(heading, names[key])]
    wanted = [kind] if kind in names else named or list(names)
    found = [key for key in tables for _ in tables[key]]
    if len(found) > 1:
        raise wrong_target(into, f"{len(found)} sheets")
    if found[0] not in wanted:
        noun = KINDS[found[0]].noun
        raise wrong_target(into, f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}")
