"""Finding the table of results in a file, and which of its columns is which."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

from charts.pieces.faults import Fault, RuleError, quoted
from charts.pieces.food import FoodChart
from charts.sheets.sheet import Line, Sheet, Table, heading
from roster.rating.figures import is_figure

_EATER = re.compile(
    r"(full ?)?names?|(eater|competitor|contestant|entrant|player|athlete|participant)s?( ?name)?"
)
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


class Columns:
    """The first table of results among a file's sheets. A fault names a field of `Choices`."""

    def __init__(self, sheets: Sequence[Sheet], eater: str = "") -> None:
        self.table = _find_table(sheets, heading(eater))
        self.unread = [sheet.name for sheet in sheets if sheet.name != self.table.name]
        cells = self.table.header.cells
        self.headings = [heading(cell) for cell in cells]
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
        found = self._headed(_EATER.fullmatch) or self._of_a_pair(figures=False)
        return self._only(found, "eater", "the eaters’ names")

    def amount(self, choice: str, food: FoodChart) -> int:
        if choice:
            return self.named(choice, "amount")
        own = {heading(word).replace(" ", "") for word in (food.name, food.unit)}
        found = self._headed(lambda key: _AMOUNT.search(key) or key.replace(" ", "") in own)
        if not found and not self._headed(_NO_AMOUNT.fullmatch):
            found = self._of_a_pair(figures=True)
        return self._only(found, "amount", "the amounts eaten")

    def minutes(self, choice: str) -> int | None:
        if choice:
            return self.named(choice, "minutes")
        found = self._headed(_LENGTH.fullmatch)
        return self._only(found, "minutes", "the contests’ lengths") if found else None

    def optional(self, key: str) -> int | None:
        return self.headings.index(key) if key in self.headings else None

    def named(self, choice: str, field: str) -> int:
        """By its heading or, failing that, its letter."""
        wanted = heading(choice)
        for names in (self.labels, self.headings, _LETTERS[: self.width]):
            if found := [n for n, name in enumerate(names) if heading(name) == wanted != ""]:
                return self._only(found, field, quoted(choice))
        message = f"There is no column {quoted(choice)}. The columns are {self._list()}."
        raise RuleError(Fault(message, column=field))

    def _headed(self, matches: Callable[[str], object]) -> list[int]:
        return [n for n, key in enumerate(self.headings) if matches(key)]

    def _of_a_pair(self, *, figures: bool) -> list[int]:
        """One column of words beside one of numbers needs no headings."""
        if self.width != 2:
            return []
        rows = [line.cells for line in self.table.lines[:100]]
        return [n for n in (0, 1) if any(is_figure(r[n]) for r in rows if r[n:]) == figures]

    def _only(self, found: list[int], field: str, what: str) -> int:
        if len(found) == 1:
            return found[0]
        doubt = "More than one column could hold" if found else "No heading plainly stands for"
        place = f" in row {number}" if (number := self.table.header.number) else ""
        message = f"{doubt} {what}. Choose among these{place}: {self._list(found)}."
        raise RuleError(Fault(message, column=field))

    def _list(self, places: Sequence[int] = ()) -> str:
        return ", ".join(quoted(self.labels[n]) for n in places or range(self.width))


def _find_table(sheets: Sequence[Sheet], eater: str) -> Table:
    def is_header(keys: set[str]) -> bool:
        return len(keys) > 1 and (eater in keys or any(map(_EATER.fullmatch, keys)))

    for sheet in sheets:
        if table := sheet.table(is_header):
            return table
    name, lines = sheets[0].name, sheets[0].lines
    start = next((n for n, line in enumerate(lines) if sum(map(bool, line.cells)) > 1), 0)
    if not any(map(is_figure, lines[start].cells)):
        return Table(name, lines[start], lines[start + 1 :])
    width = Counter(len(line.cells) for line in lines[start:]).most_common(1)[0][0]
    return Table(name, Line(0, [""] * width), lines)
