"""Which food or chart a row of a file belongs to."""

from collections.abc import Iterable, Mapping

from charts.names import as_saved_by_excel
from charts.pieces.faults import RuleError
from charts.sheets.sheet import Record, Table, heading


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name under the headings that it may come back as."""
    names = list(names)
    return {heading(as_saved_by_excel(n)): n for n in names} | {heading(n): n for n in names}


def grouped(
    table: Table, records: list[Record], known: Mapping[str, str], into: str, noun: str
) -> dict[str, list[Record]]:
    """By the `name` on each row or above it; failing that `into`, or the file's own name."""
    in_filename = [key for key in known if f" {key} " in f" {heading(table.name)} "]
    name = into or (known[in_filename[0]] if len(in_filename) == 1 else "")
    names = dict(known)
    groups: dict[str, list[Record]] = {}
    for record in records:
        if not (name := record.values.pop("name", "") or name):
            raise RuleError(
                f"This does not say which {noun} it is for. Add a “{noun}” column with the name, "
                f"or name the file after the {noun}."
            )
        groups.setdefault(names.setdefault(heading(name), name), []).append(record)
    if not groups:
        raise RuleError("There are no rows under the header.")
    return groups
