"""Finding the table of results in a file, and which of its columns is which."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

from charts.pieces.faults import Fault, RuleError, quoted
from charts.pieces.food import FoodChart
from charts.sheets.sheet import Line, Sheet, Table, heading, hidden_notes
from roster.eaters.rating.figures import is_figure, looks_like_a_result

_EATER = re.compile(
    r"(full ?)?names?|(eater|competitor|contestant|entrant|player|athlete|participant)s?( ?name)?"
)
_WINNER = re.compile(r"(wo)?(men'?s )?(winner|champion)s?")
_FOOTNOTES = re.compile(r"(?<=[^\s\]])(\[[\w ]{1,20}\])+$")
_AMOUNT = re.compile(r"eaten|consumed|\b(total|amount|result|score|count|quantity|qty|hdb)s?\b")
_NO_AMOUNT = re.compile(r"year|place|rank|position|age|id|minutes")
_LENGTH = re.compile(r"(contest )?(minutes|mins|(length|duration)( \(?(mins?|minutes)\)?)?)")
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


@dataclass(frozen=True)
class Choices:
    """What the user says about a file. Whatever is empty is looked for in the header."""

    eater: str = ""
    amount: str = ""
    minutes: str = ""
    same_as_above: bool = False
    """A row with no name belongs to the eater above it."""


def without_footnotes(cell: str) -> str:
    """The cell without trailing marks like `[3]`, which tables from an encyclopedia have."""
    return _FOOTNOTES.sub("", cell) if cell.endswith("]") else cell


class Columns:
    """The first table of results among a file's sheets. A fault names a field of `Choices`."""

    def __init__(self, sheets: Sequence[Sheet], eater: str = "") -> None:
        self.table = _find_table(sheets, heading(eater))
        self.notes = hidden_notes(sheets)
        unread = (s.name for s in sheets if s.name != self.table.name and not s.hidden)
        self.notes.add(f"Only the sheet {quoted(self.table.name)} is read, not", *unread)
        self.notes.update(self.table.notes)
        cells = self.table.header.cells
        self.headings = [heading(without_footnotes(cell)) for cell in cells]
        self.width = max((n + 1 for n, cell in enumerate(cells) if cell), default=len(cells))
        if self.width < 2:
            raise RuleError(
                "Results need two columns, a name and a total, with a comma or a tab between them."
            )
        uses = Counter(self.headings)
        self.labels = [
            cell if key and uses[key] == 1 else f"{cell} ({letter})" if key else letter
            for cell, key, letter in zip(cells[: self.width], self.headings, _LETTERS, strict=False)
        ]

    def eater(self, choice: str) -> int:
        if choice:
            return self.named(choice, "eater")
        found = self.headed(_EATER.fullmatch) or self.headed(_WINNER.fullmatch)
        return self.only(found or self._of_a_pair(figures=False), "eater", "the eaters’ names")

    def amount(self, choice: str, *foods: FoodChart) -> int:
        if choice:
            return self.named(choice, "amount")
        found = self.amounts(foods)
        if not found and not self.headed(_NO_AMOUNT.fullmatch):
            found = self._of_a_pair(figures=True)
        return self.only(found, "amount", "the amounts eaten")

    def amounts(self, foods: Iterable[FoodChart]) -> list[int]:
        """The columns that are headed as totals, or by one of these foods or its unit."""
        own = {heading(word).replace(" ", "") for food in foods for word in (food.name, food.unit)}
        return self.headed(lambda key: _AMOUNT.search(key) or key.replace(" ", "") in own)

    def minutes(self, choice: str) -> int | None:
        if choice:
            return self.named(choice, "minutes")
        found = self.headed(_LENGTH.fullmatch)
        return self.only(found, "minutes", "the contests’ lengths") if found else None

    def optional(self, key: str) -> int | None:
        return self.headings.index(key) if key in self.headings else None

    def named(self, choice: str, field: str) -> int:
        """The index of the column with this heading or, failing that, this letter."""
        wanted = heading(choice)
        for names in (self.labels, self.headings, _LETTERS[: self.width]):
            if found := [n for n, name in enumerate(names) if heading(name) == wanted != ""]:
                return self.only(found, field, quoted(choice))
        message = f"There is no column {quoted(choice)}. The columns are {self._list()}."
        raise RuleError(Fault(message, column=field))

    def headed(self, matches: Callable[[str], object]) -> list[int]:
        return [n for n, key in enumerate(self.headings) if matches(key)]

    def _of_a_pair(self, *, figures: bool) -> list[int]:
        """In a two-column table, which needs no headings, the columns of numbers or of words."""
        if self.width != 2:
            return []
        columns = ((n, map(without_footnotes, self.table.column(n)[:100])) for n in (0, 1))
        return [n for n, cells in columns if any(map(is_figure, cells)) == figures]

    def only(self, found: list[int], field: str, what: str) -> int:
        if len(found) == 1:
            return found[0]
        doubt = "More than one column could hold" if found else "No heading plainly stands for"
        place = f" in row {number}" if (number := self.table.header.number) else ""
        message = f"{doubt} {what}. Choose among these{place}: {self._list(found)}."
        raise RuleError(Fault(message, column=field))

    def _list(self, places: Sequence[int] = ()) -> str:
        return ", ".join(quoted(self.labels[n]) for n in places or range(self.width))


def _find_table(sheets: Sequence[Sheet], eater: str) -> Table:
    def names_eaters(keys: set[str]) -> bool:
        keys = set(map(without_footnotes, keys))
        return len(keys) > 1 and (eater in keys or any(map(_EATER.fullmatch, keys)))

    def names_winners(keys: set[str]) -> bool:
        """Beside a total, “Winner” is a remark on that result and not a heading."""
        keys = set(map(without_footnotes, keys))
        is_headings = len(keys) > 1 and not any(map(looks_like_a_result, keys))
        return is_headings and any(map(_WINNER.fullmatch, keys))

    for is_header, sheet in product((names_eaters, names_winners), sheets):
        if table := sheet.table(is_header):
            return table
    return _without_a_known_header(sheets[0])


def _without_a_known_header(sheet: Sheet) -> Table:
    """The first row of several cells is the header, unless it could be a result."""
    lines = sheet.lines
    start = next((n for n, line in enumerate(lines) if sum(map(bool, line.cells)) > 1), 0)
    first = lines[start]
    if any(map(looks_like_a_result, first.cells)):
        width = Counter(len(line.cells) for line in lines[start:]).most_common(1)[0][0]
        return Table(sheet.name, Line(0, [""] * width), lines)
    table = Table(sheet.name, first, lines[start + 1 :])
    table.notes.row("Taken as the header", first.number, ", ".join(filter(None, first.cells))[:100])
    return table
