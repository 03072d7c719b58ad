"""Which food or chart a row of a file belongs to."""

import re
from collections.abc import Iterable, Mapping

from charts.names import as_saved_by_excel
from charts.pieces.faults import RuleError
from charts.sheets.sheet import Record, Table, heading

_FILING = re.compile(r"^(my|the) |( (food|events?|push|chart|copy|\(\d+\)))+$")
"""What may surround a name without changing it. `Spicy Chicken Wings` is not Chicken Wings."""


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name under the headings that it may come back as."""
    names = list(names)
    return {heading(as_saved_by_excel(n)): n for n in names} | {heading(n): n for n in names}


def grouped(
    table: Table, records: list[Record], known: Mapping[str, str], into: str, noun: str
) -> dict[str, list[Record]]:
    """By the `name` on each row or above it; failing that `into`, or the file's own name."""
    stem = heading(table.name)
    name = into or known.get(stem) or known.get(_FILING.sub("", stem), "")
    names = dict(known)
    groups: dict[str, list[Record]] = {}
    for record in records:
        if not (name := record.values.pop("name", "") or name):
            raise RuleError(
                f"This does not say which {noun} it is for. Add a “{noun}” column with the name. "
                f"To replace a {noun}, you can instead give the file just that {noun}’s name."
            )
        groups.setdefault(names.setdefault(heading(name), name), []).append(record)
    if not groups:
        raise RuleError("There are no rows under the header.")
    return groups
