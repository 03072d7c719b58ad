"""Which food or chart a row of a file belongs to."""

import re
from collections.abc import Iterable, Mapping

from charts.names import as_saved_by_excel, restored
from charts.pieces.event_charts import REQUIRED
from charts.pieces.faults import RuleError, quoted
from charts.sheets.notes import Notes, some
from charts.sheets.sheet import Record, Table, heading

_MOST_ABSENT_NAMED = 6
_FILING = re.compile(r"^(my|the) |( (food|events?|push|chart|copy|\(\d+\)))+$")
"""What may surround a name without changing it. `Spicy Chicken Wings` is not Chicken Wings."""


def wrong_target(into: str, holds: str) -> RuleError:
    return RuleError(f"This import is for {quoted(into)} alone, and the file holds {holds}.")


def note_respelt(notes: Notes, typed: str, stored: str) -> None:
    if typed != stored:
        notes.add("Not respelt, since an import renames nothing", f"“{stored}” (not “{typed}”)")


def note_absent(notes: Notes, noun: str, names: Iterable[str]) -> None:
    if absent := some(list(names), _MOST_ABSENT_NAMED):
        notes.add(f"{noun.capitalize()}s missing from the file are not removed", absent)


def kept(notes: Notes, typed: str, stored: str) -> str:
    """The stored text, with a note, if the typed one is only what a spreadsheet made of it."""
    if (text := restored(typed, stored)) != typed:
        notes.add("Not changed, as only quotation marks or lost letters differ", quoted(stored))
    return text


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name under the headings that it may come back as."""
    names = list(names)
    return {heading(as_saved_by_excel(n)): n for n in names} | {heading(n): n for n in names}


def grouped(
    table: Table, records: list[Record], known: Mapping[str, str], into: str, noun: str
) -> dict[str, list[Record]]:
    """By the `name` on each row or above it; failing that `into`, or the file's own name."""
    stem = heading(table.name)
    filed_as = known.get(stem) or known.get(_FILING.sub("", stem), "")
    names = dict(known)
    target = names.setdefault(heading(into), into) if into else ""
    if filed_as and filed_as != target != "":
        table.notes.add(f"Read as {target}, though it is named for another {noun}", filed_as)
    name = target or filed_as
    groups: dict[str, list[Record]] = {}
    for record in records:
        if typed := record.values.pop("name", ""):
            name = names.setdefault(heading(typed), typed)
            if typed != REQUIRED.get(name):
                note_respelt(table.notes, typed, name)
        if not name:
            raise RuleError(
                f"This does not say which {noun} it is for. Add a “{noun}” column with the name. "
                f"To replace a {noun}, you can instead give the file just that {noun}’s name."
            )
        groups.setdefault(name, []).append(record)
    if not groups:
        raise RuleError("There are no rows under the header.")
    if target and (others := [quoted(name) for name in groups if name != target]):
        raise wrong_target(into, some(others, 3))
    return groups
