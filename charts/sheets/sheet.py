"""A sheet's rows, and the table that starts at its header."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal

from charts.names import fold
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.sheets.encodings import EncodingGuess
from charts.sheets.notes import Notes

_GROUPED = re.compile(r"([+-]?[0-9]{1,3}(?:([,. '])[0-9]{3})+)(?!\2)[.,]([0-9]+)")
_DECIMAL_COMMA = re.compile(r"[+\-−]?[0-9]*,[0-9]{1,2}")
_EXPONENT = re.compile(r"[+-]?[0-9](\.[0-9]{1,15})?[eE][+-]?0?[0-9]")
_NOTES = re.compile(r"(note|remark|comment)s?")
_UNCALCULATED = (
    "This formula has no stored value. Open the file in a spreadsheet program and save it "
    "again, or type the value."
)


def number(text: str) -> str:
    """`6,25`, `1.234,50` and `6.25E+00` as plain decimals. `1,234` is ambiguous, so is left."""
    if _EXPONENT.fullmatch(text):
        return f"{Decimal(text):f}"
    if grouped := _GROUPED.fullmatch(text):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}"
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def heading(text: str) -> str:
    """A key for comparing column names, which ignores case, accents, hyphens and underscores."""
    return " ".join(fold(text).replace("_", " ").replace("-", " ").split())


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    """The row number that a spreadsheet program shows."""
    cells: list[str]
    uncalculated: tuple[int, ...] = ()
    """The places of formulas that the workbook holds no value for."""

    def formula_faults(self, headings: Mapping[int, str]) -> list[Fault]:
        """A fault for each uncalculated formula in the columns that `headings` names."""
        places = (place for place in self.uncalculated if place in headings)
        return [Fault(_UNCALCULATED, self.number, headings[place]) for place in places]


@dataclass(frozen=True, slots=True)
class Record:
    number: int
    values: dict[str, str]


@dataclass(frozen=True)
class Sheet:
    name: str
    lines: list[Line]
    hidden: bool = False
    """A hidden sheet is not read, so it has no lines."""
    doubt: EncodingGuess | None = None

    def table(self, is_header: Callable[[set[str]], bool]) -> "Table | None":
        """The table under the first row that passes `is_header`. Rows above it are ignored."""
        for index, line in enumerate(self.lines[:20]):
            if is_header({heading(cell) for cell in line.cells if cell}):
                return Table(self.name, line, self.lines[index + 1 :])
        return None


def encoding_guess(sheets: Iterable[Sheet]) -> EncodingGuess | None:
    """The encoding that was assumed for these sheets, if any, with the cells that depend on it."""
    doubtful = [sheet for sheet in sheets if sheet.doubt]
    cells = (cell for sheet in doubtful for line in sheet.lines for cell in line.cells)
    return doubtful[0].doubt.about(cells) if doubtful and doubtful[0].doubt else None


def hidden_notes(sheets: Iterable[Sheet]) -> Notes:
    notes = Notes()
    notes.add("Hidden sheets are not read", *(quoted(s.name) for s in sheets if s.hidden))
    return notes


def _is_headed_notes(key: str, _cells: list[str]) -> bool:
    return bool(_NOTES.fullmatch(key))


@dataclass(frozen=True)
class Table:
    name: str
    header: Line
    lines: list[Line]
    notes: Notes = field(default_factory=Notes)
    """Notes for the user, added as the table is loaded."""

    def records(
        self,
        keys: Mapping[str, str],
        unknown: str,
        may_skip: Callable[[str, list[str]], bool] = _is_headed_notes,
    ) -> list[Record]:
        """The rows as records, keyed by what `keys` maps each heading to.

        Any other column is refused with the message `unknown`, or noted if it passes `may_skip`.
        """
        places = self._places(keys, unknown, may_skip)
        headed = {place for place, cell in enumerate(self.header.cells) if cell}
        read = {place: self.header.cells[place] for place in places.values()}
        faults, records = Faults(), []
        for line in self.lines:
            cells = line.cells + [""] * (len(self.header.cells) - len(line.cells))
            faults.extend(line.formula_faults(read))
            if stray := next((c for n, c in enumerate(cells) if c and n not in headed), None):
                faults.append(Fault(f"{quoted(stray)} is under no heading.", line.number))
            values = {key: cells[place] for key, place in places.items()}
            if not any(values.values()):
                self.notes.row("Left out, as it has nothing in the columns read", line.number)
            elif line.cells != self.header.cells:
                records.append(Record(line.number, values))
        faults.raise_any()
        return records

    def column(self, place: int) -> list[str]:
        """The cells of this column that are not empty."""
        return [cell for line in self.lines for cell in line.cells[place : place + 1] if cell]

    def _places(
        self, keys: Mapping[str, str], unknown: str, may_skip: Callable[[str, list[str]], bool]
    ) -> dict[str, int]:
        faults, row = Faults(), self.header.number
        places: dict[str, int] = {}
        for place, cell in enumerate(self.header.cells):
            if key := keys.get(heading(cell)):
                if places.setdefault(key, place) != place:
                    faults.append(Fault("This column is there twice.", row, cell))
            elif cell and may_skip(heading(cell), self.column(place)):
                self.notes.add("Columns left out, as the game has no place for them", quoted(cell))
            elif cell:
                faults.append(Fault(f"{quoted(cell)} {unknown}", row, cell[:40]))
        faults.raise_any()
        return places


@contextmanager
def located(records: Sequence[Record]) -> Iterator[None]:
    """Move faults from the nth row of a piece to the row of the file that it came from."""
    try:
        yield
    except RuleError as error:
        raise RuleError(*(relocate(fault, records) for fault in error.faults)) from None


def relocate(fault: Fault, records: Sequence[Record]) -> Fault:
    return replace(fault, row=fault.row and records[fault.row - 1].number)
