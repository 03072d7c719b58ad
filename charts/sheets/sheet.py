"""A sheet's rows, and the table that starts at its header."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from charts.names import fold
from charts.pieces.faults import Fault, Faults, RuleError, quoted

_GROUPED = re.compile(r"([+-]?[0-9]{1,3}(?:([,. '])[0-9]{3})+)(?!\2)[.,]([0-9]+)")
_DECIMAL_COMMA = re.compile(r"[+\-−]?[0-9]*,[0-9]{1,2}")


def number(text: str) -> str:
    """`6,25` and `1.234,50` with a decimal point. `1,234` could be either, and is left to fail."""
    if grouped := _GROUPED.fullmatch(text):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}"
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def heading(text: str) -> str:
    """A column's name, however it is capitalised or joined up."""
    return " ".join(fold(text).replace("_", " ").replace("-", " ").split())


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    """As the spreadsheet counts it."""
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Record:
    number: int
    values: dict[str, str]


@dataclass(frozen=True)
class Sheet:
    name: str
    lines: list[Line]

    def table(self, is_header: Callable[[set[str]], bool]) -> "Table | None":
        """From the first row whose headings pass the test. Whatever is above it is a title."""
        for index, line in enumerate(self.lines[:20]):
            if is_header({heading(cell) for cell in line.cells if cell}):
                return Table(self.name, line, self.lines[index + 1 :])
        return None


@dataclass(frozen=True)
class Table:
    name: str
    header: Line
    lines: list[Line]

    def records(self, keys: Mapping[str, str], unknown: str) -> list[Record]:
        """Each row by the keys that its headings stand for. No column is dropped in silence."""
        faults = Faults()
        places: dict[str, int] = {}
        for place, cell in enumerate(self.header.cells):
            if cell and (key := keys.get(heading(cell))) is None:
                faults.append(Fault(f"{quoted(cell)} {unknown}", self.header.number, cell[:40]))
            elif cell and key and places.setdefault(key, place) != place:
                faults.append(Fault("This column is there twice.", self.header.number, cell))
        faults.raise_any()
        named = set(places.values())
        records = []
        for line in self.lines:
            cells = line.cells + [""] * (len(self.header.cells) - len(line.cells))
            if stray := next((c for n, c in enumerate(cells) if c and n not in named), None):
                faults.append(Fault(f"{quoted(stray)} is under no heading.", line.number))
            if line.cells != self.header.cells:
                records.append(Record(line.number, {key: cells[n] for key, n in places.items()}))
        faults.raise_any()
        return records


@contextmanager
def located(records: Sequence[Record]) -> Iterator[None]:
    """Move faults from the nth row of a piece to the row of the file that it came from."""
    try:
        yield
    except RuleError as error:
        raise RuleError(*(relocate(fault, records) for fault in error.faults)) from None


def relocate(fault: Fault, records: Sequence[Record]) -> Fault:
    return replace(fault, row=fault.row and records[fault.row - 1].number)
