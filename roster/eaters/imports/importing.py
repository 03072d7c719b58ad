"""An import is all or nothing. Its preview is the same import, rolled back."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import msgspec
from django.db import transaction
from django.utils.functional import cached_property

from charts.editor import Editor, editing
from charts.models import Change
from charts.pieces.faults import Faults, RuleError, quoted
from charts.sheets import load_charts, load_foods
from charts.sheets.naming import note_absent
from charts.sheets.notes import Notes
from charts.sheets.sheet import Sheet, Table, hidden_notes
from roster.eaters.imports import picture_sheet, roster_sheet
from roster.eaters.imports.kinds import (
    KINDS,
    Tables,
    chart_names,
    check_target,
    sheets_of_notes,
    sort_tables,
)
from roster.eaters.imports.reversals import Reversal, find_reversals
from roster.models import League, User


@dataclass
class Outcome:
    changes: list[Change]
    reversals: list[list[Reversal]]
    """For each change, the earlier ones that it undoes."""
    notes: Notes
    """What the file might seem to ask for, and the import does not do."""
    applied: bool = False

    @cached_property
    def digest(self) -> str:
        changes = [(change.action, change.subject, change.edits) for change in self.changes]
        return hashlib.sha256(msgspec.json.encode(changes)).hexdigest()

    @property
    def reversal_count(self) -> int:
        return sum(map(bool, self.reversals))

    def listed(self) -> list[tuple[Change, list[Reversal]]]:
        """Each change with what it undoes. Those that undo anything come first."""
        return sorted(zip(self.changes, self.reversals, strict=True), key=lambda pair: not pair[1])

    def summary(self) -> str:
        counts = Counter((change.kind, change.action) for change in self.changes)
        parts = [f"{n:,} {kind}{'s' * (n > 1)} {action}" for (kind, action), n in counts.items()]
        return ", ".join(parts) or "Nothing to change"


def run_import(
    league: League,
    sheets: list[Sheet],
    by: User | None,
    *,
    into: str = "",
    kind: str = "",
    approve: Callable[[Outcome], bool],
) -> Outcome:
    """Raises `RuleError` with every fault found. The changes are kept only if approved.

    `into` is the one food or chart that the file is for, and `kind` is food, event or push.
    """
    tables = sort_tables(sheets)
    with transaction.atomic():
        with editing(league.box, by.pk if by else None) as editor:
            if into:
                check_target(editor, tables, into, kind)
            notes = unread_sheets(sheets)
            notes.update(load(editor, league, tables, into))
            changes = list(editor.changes)
            outcome = Outcome(changes, find_reversals(editor.box, changes), notes)
            outcome.applied = approve(outcome)
            if not outcome.applied:
                editor.changes.clear()
        transaction.set_rollback(not outcome.applied)
    return outcome


def unread_sheets(sheets: list[Sheet]) -> Notes:
    notes = hidden_notes(sheets)
    notes.add("Sheets of notes are not read", *(quoted(s.name) for s in sheets_of_notes(sheets)))
    return notes


def load(editor: Editor, league: League, tables: Tables, into: str = "") -> Notes:
    """Returns what was not done. The order matters: foods name push charts, a roster foods."""
    every_table = [table for kind in tables.values() for table in kind]
    faults = Faults()
    loaded: defaultdict[str, list[str]] = defaultdict(list)

    @contextmanager
    def gathering(sources: Iterable[Table]) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            sheet = " or ".join(table.name for table in sources) if len(every_table) > 1 else ""
            faults.extend(
                replace(fault, part=", ".join(filter(None, [sheet, fault.part])))
                for fault in error.faults
            )

    if events := tables["event"]:
        with gathering(events):
            loaded["event"] += load_charts.load_events(editor, events, into)
    for table in tables["deck"]:
        with gathering([table]):
            load_charts.load_deck(editor, table)
    for kind, loader in (("push", load_charts.load_pushes), ("food", load_foods.load)):
        for table in tables[kind]:
            with gathering([table]):
                loaded[kind] += loader(editor, table, into)
    # A food that failed to load would be blamed again as an unknown column of the roster.
    faults.raise_any()
    if len(tables["roster"]) > 1:
        names = " and ".join(table.name for table in tables["roster"])
        raise RuleError(f"{names} are each a roster. Import one at a time.")
    for table in tables["roster"]:
        with gathering([table]):
            roster_sheet.load(editor, league, table)
    faults.raise_any()
    for table in tables["picture"]:
        with gathering([table]):
            picture_sheet.load(editor, league, table)
    faults.raise_any()
    return _not_done(editor, every_table, {} if into else loaded)


def _not_done(editor: Editor, tables: list[Table], loaded: dict[str, list[str]]) -> Notes:
    notes = Notes()
    for table in tables:
        notes.update(table.notes)
    for kind, names in loaded.items():
        absent = (name for name in chart_names(editor)[kind] if name not in names)
        note_absent(notes, KINDS[kind].noun, absent)
    return notes
