"""Which food or chart a row of a file belongs to."""

import re
from collections.abc import Iterable, Mapping

from charts.names import as_saved_by_excel, restored
from charts.pieces.event_charts import REQUIRED
from charts.pieces.faults import RuleError, quoted
from charts.sheets.notes import Notes, list_some
from charts.sheets.sheet import Record, Table, heading

_MOST_ABSENT_NAMED = 6
_FILE_NAME_EXTRAS = re.compile(r"^(my|the) |( (food|events?|push|chart|copy|\(\d+\)))+$")
"""Words to ignore around a file's name. `Spicy Chicken Wings` is not Chicken Wings."""


def wrong_target(into: str, holds: str) -> RuleError:
    return RuleError(f"This import is for {quoted(into)} alone, and the file holds {holds}.")


def note_respelt(notes: Notes, typed: str, stored: str) -> None:
    if typed != stored:
        notes.add("Not respelt, since an import renames nothing", f"“{stored}” (not “{typed}”)")


def note_absent(notes: Notes, noun: str, names: Iterable[str]) -> None:
    if absent := list_some(list(names), _MOST_ABSENT_NAMED):
        notes.add(f"{noun.capitalize()}s missing from the file are not removed", absent)


def kept(notes: Notes, typed: str, stored: str) -> str:
    """Calls `restored`, and adds a note if it keeps the stored text."""
    if (text := restored(typed, stored)) != typed:
        notes.add("Not changed, as only quotation marks or lost letters differ", quoted(stored))
    return text


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Maps each name's heading, and that heading after a save by Excel, to the name."""
    names = list(names)
    return {heading(as_saved_by_excel(n)): n for n in names} | {heading(n): n for n in names}


def grouped(
    table: Table, records: list[Record], known: Mapping[str, str], into: str, noun: str
) -> dict[str, list[Record]]:
    """Group rows by the `name` on or above each, or else under `into` or the file's own name."""
    stem = heading(table.name)
    named_for = known.get(stem) or known.get(_FILE_NAME_EXTRAS.sub("", stem), "")
    names = dict(known)
    target = names.setdefault(heading(into), into) if into else ""
    if named_for and named_for != target != "":
        table.notes.add(f"Read as {target}, though it is named for another {noun}", named_for)
    name = target or named_for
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
        raise wrong_target(into, list_some(others, 3))
    return groups
