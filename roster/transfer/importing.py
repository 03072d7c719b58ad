"""An import is all or nothing. Its preview is the same import, rolled back."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import msgspec
from django.db import transaction

from charts.editor import Editor, editing
from charts.models import Change
from charts.pieces.faults import Faults, RuleError
from charts.sheets import load_charts, load_foods
from charts.sheets.sheet import Sheet, Table
from roster.models import League, User
from roster.transfer import roster_sheet

# In the order of loading: foods name their push charts, and the roster names foods.
_KINDS: dict[str, Callable[[set[str]], bool]] = {
    "pushes": {"from", "to", "result"}.issubset,
    "events": {"from", "to", "effect"}.issubset,
    "deck": {"event", "eat", "mod"}.issubset,
    "foods": load_foods.is_header,
    "roster": roster_sheet.is_header,
}
_LOADERS = {
    "pushes": load_charts.load_pushes,
    "deck": load_charts.load_deck,
    "foods": load_foods.load,
}
_NO_HEADER = (
    "No header row was found. A roster needs a “name” column; a food chart, A to X; an event "
    "chart, from, to and effect; a push chart, from, to and result; the deck, event, eat and mod."
)


@dataclass
class Outcome:
    changes: list[Change]
    skipped: list[str]
    """Sheets of notes, which were not read."""
    applied: bool = False

    @cached_property
    def digest(self) -> str:
        changes = [(change.action, change.subject, change.edits) for change in self.changes]
        return hashlib.sha256(msgspec.json.encode(changes)).hexdigest()

    def summary(self) -> str:
        counts = Counter((change.kind, change.action) for change in self.changes)
        parts = [f"{n:,} {kind}{'s' * (n > 1)} {action}" for (kind, action), n in counts.items()]
        skipped = f" (notes left unread: {', '.join(self.skipped)})" if self.skipped else ""
        return (", ".join(parts) or "Nothing to change") + skipped


def run_import(
    league: League,
    sheets: list[Sheet],
    by: User | None,
    *,
    into: str = "",
    approve: Callable[[Outcome], bool],
) -> Outcome:
    """Raises `RuleError` with every fault found. The changes are kept only if approved."""
    tables = sort_tables(sheets)
    with transaction.atomic():
        with editing(league.box, by.pk if by else None) as editor:
            load(editor, league, tables, into)
            outcome = Outcome(list(editor.changes), [s.name for s in _notes(sheets)])
            outcome.applied = approve(outcome)
            if not outcome.applied:
                editor.changes.clear()
        transaction.set_rollback(not outcome.applied)
    return outcome


def _notes(sheets: list[Sheet]) -> list[Sheet]:
    """Sheets of single cells, beside at least one that is something more."""
    notes = [
        sheet
        for sheet in sheets
        if all(sum(map(bool, line.cells)) == 1 for line in sheet.lines)
        and not sheet.table(roster_sheet.is_header)
    ]
    return notes if len(notes) < len(sheets) else []


def sort_tables(sheets: list[Sheet]) -> dict[str, list[Table]]:
    """Each sheet under the kind that its header shows it to be."""
    faults = Faults()
    tables: dict[str, list[Table]] = {kind: [] for kind in _KINDS}
    notes = _notes(sheets)
    for sheet in (sheet for sheet in sheets if sheet not in notes):
        with faults.at(part=sheet.name if len(sheets) > 1 else ""):
            found = {kind: table for kind, test in _KINDS.items() if (table := sheet.table(test))}
            if not found:
                raise RuleError(_NO_HEADER)
            # A title can look like a header, but never a wider one than the real thing.
            kind = max(found, key=lambda kind: sum(map(bool, found[kind].header.cells)))
            tables[kind].append(found[kind])
    faults.raise_any()
    return tables


def load(editor: Editor, league: League, tables: dict[str, list[Table]], into: str = "") -> None:
    several = sum(map(len, tables.values())) > 1
    faults = Faults()

    def attempt(names: Iterable[Table], loader: Callable[[], None]) -> None:
        try:
            loader()
        except RuleError as error:
            sheet = " or ".join(table.name for table in names) if several else ""
            faults.extend(
                replace(fault, part=", ".join(filter(None, [sheet, fault.part])))
                for fault in error.faults
            )

    if events := tables["events"]:
        attempt(events, partial(load_charts.load_events, editor, events, into))
    for kind, loader in _LOADERS.items():
        for table in tables[kind]:
            attempt([table], partial(loader, editor, table, into))
    # A food that failed to load would be blamed again as an unknown column of the roster.
    faults.raise_any()
    if len(tables["roster"]) > 1:
        names = " and ".join(table.name for table in tables["roster"])
        raise RuleError(f"{names} are each a roster. Import one at a time.")
    for table in tables["roster"]:
        attempt([table], partial(roster_sheet.load, editor, league, table))
    faults.raise_any()
