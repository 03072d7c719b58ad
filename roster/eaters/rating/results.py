"""Real results, row by row. Each row is counted, or noted with the reason, or refused."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from charts.names import fold
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.pieces.food import FoodChart
from charts.sheets.notes import Notes
from charts.sheets.sheet import Line, heading
from roster.eaters.editing import clean
from roster.eaters.rating.columns import Choices, Columns, without_footnotes
from roster.eaters.rating.figures import (
    has_figure,
    like_thousands,
    read_length,
    read_total,
    uses_decimal_commas,
)

_SUMS = {"total", "totals", "grand total", "subtotal", "sum", "average", "mean"}
_UNFINISHED = {"disqualified", "dq", "withdrew", "dnf"}
_SAME_AS_ABOVE = {"", '"', "''", "〃", "ditto"}


@dataclass(frozen=True)
class Results:
    totals: dict[str, list[float]]
    """By each name as it is written: hundredths, at the length of the food's contest."""
    notes: Notes
    chosen: Choices
    """The columns and length that were used."""
    has_blank_names: bool
    """Whether `same_as_above` makes any difference."""


def read_results(columns: Columns, food: FoodChart, choices: Choices) -> Results:
    return _ResultsParser(columns, food, choices).read()


class _ResultsParser:
    def __init__(self, columns: Columns, food: FoodChart, choices: Choices) -> None:
        self.columns, self.food, self.notes = columns, food, Notes()
        self.has_blank_names = False
        self.length: float = food.minutes
        self.minutes: int | None = None
        faults = Faults()
        with faults.at():
            self.eater = columns.eater(choices.eater)
        with faults.at():
            self.amount = columns.amount(choices.amount, food)
        with faults.at(column="minutes"):
            if choices.minutes.lstrip("+-.")[:1].isdigit():
                self.length = read_length(choices.minutes)
            else:
                self.minutes = columns.minutes(choices.minutes)
        faults.raise_any()
        used = [n for n in (self.eater, self.amount, self.minutes) if n is not None]
        if len(set(used)) < len(used):
            field = "amount" if self.eater == self.amount else "minutes"
            raise RuleError(Fault("That column is already in use. Choose another.", column=field))
        self.has_other_columns = columns.width > len(used)
        self.status, self.foods = columns.optional("status"), columns.optional("food")
        minutes = choices.minutes if self.minutes is None else columns.labels[self.minutes]
        eater, amount = columns.labels[self.eater], columns.labels[self.amount]
        self.chosen = replace(choices, eater=eater, amount=amount, minutes=minutes)
        self.labels = {
            n: columns.labels[n] for n in (*used, self.status, self.foods) if n is not None
        }
        amounts = [without_footnotes(cell) for cell in columns.table.column(self.amount)]
        self.decimal_commas = uses_decimal_commas(amounts)

    def read(self) -> Results:
        self.notes.update(self.columns.notes)
        if self.minutes is not None or self.length != self.food.minutes:
            source = f"{self.length:g}" if self.minutes is None else f"column {self.chosen.minutes}"
            self.notes.add(f"Totals are scaled to {self.food.minutes} minutes from", source)
        faults = Faults()
        totals = defaultdict(list)
        for line in self._lines(faults):
            if self._is_counted(line):
                with faults.at(line.number, self.chosen.amount):
                    totals[line.cells[self.eater]].append(self._total(line))
        faults.raise_any()
        if not totals:
            wanted = f"a name under {quoted(self.chosen.eater)} and a total for {self.food.name}"
            message = f"No row has {wanted} under {quoted(self.chosen.amount)}."
            raise RuleError(message, *self.notes.sentences(3))
        return Results(totals, self.notes, self.chosen, self.has_blank_names)

    def _lines(self, faults: Faults) -> Iterator[Line]:
        """The rows, all of one width, less those that repeat the header or another row."""
        width, first_seen = self.columns.width, dict[tuple[str, ...], int]()
        header = [cell.casefold() for cell in self.columns.table.header.cells[:width]]
        above = ""
        for line in self.columns.table.lines:
            cells = (line.cells + [""] * width)[:width]
            if not _is_sum(cells[self.eater]) and (unknown := line.formula_faults(self.labels)):
                faults.extend(unknown)
                continue
            if stray := next(filter(None, line.cells[width:]), None):
                advice = "Give it one, or put quotation marks round a value that holds a comma."
                faults.append(Fault(f"{quoted(stray)} is under no heading. {advice}", line.number))
                continue
            if all(cells[n].casefold() == header[n] != "" for n in (self.eater, self.amount)):
                self.notes.row("Left out, as a repeat of the header", line.number)
                continue
            self._drop_footnotes(line.number, cells)
            above = self._fill_in_name(line.number, cells, above)
            if (first := first_seen.setdefault(tuple(cells), line.number)) != line.number:
                repeat = f"{cells[self.eater] or 'no name'}, as in row {first}"
                if self.has_other_columns:
                    self.notes.row("Left out, as a repeat of another row", line.number, repeat)
                    continue
                # With no date or contest beside it, this may be the same total on another day.
                self.notes.row("Counted, though it repeats another row", line.number, repeat)
            yield Line(line.number, cells)

    def _drop_footnotes(self, number: int, cells: list[str]) -> None:
        for place in self.labels:
            if (bare := without_footnotes(cells[place])) != cells[place]:
                self.notes.row("Read without its footnote mark", number, cells[place])
                cells[place] = bare

    def _fill_in_name(self, number: int, cells: list[str], above: str) -> str:
        """Fill in a missing name, if that was asked for. Returns the name for the next such row."""
        if fold(name := cells[self.eater]) not in _SAME_AS_ABOVE:
            return "" if _is_sum(name) else name
        could_be_theirs = bool(above and cells[self.amount])
        self.has_blank_names |= could_be_theirs
        cells[self.eater] = above if could_be_theirs and self.chosen.same_as_above else ""
        if cells[self.eater]:
            self.notes.row("Given the name from the row above", number, above)
        return above

    def _is_counted(self, line: Line) -> bool:
        cells = line.cells
        name, amount = cells[self.eater], cells[self.amount]
        food = "" if self.foods is None else cells[self.foods]
        if food and _food_key(food) != _food_key(self.food.name):
            reason, detail = "it is for another food", food
        elif not name:
            reason, detail = "it has no name", amount
        elif _is_sum(name):
            reason, detail = "it sums up other rows", name
        elif not amount:
            reason, detail = "the amount is blank", name
        elif not has_figure(amount):
            reason, detail = "the amount is not a number", f"{name}, {quoted(amount)}"
        elif self.status is not None and fold(cells[self.status]) in _UNFINISHED:
            reason, detail = "the eater did not finish", name
        else:
            return True
        self.notes.row(f"Left out, as {reason}", line.number, detail[:100])
        return False

    def _total(self, line: Line) -> float:
        name, amount = line.cells[self.eater], line.cells[self.amount]
        faults, length = Faults(), self.length
        with faults.at(column=self.chosen.eater):
            clean("name", name)
        if self.minutes is not None and not line.cells[self.minutes]:
            what = f"Taken as {self.food.minutes} minutes, as the length is blank"
            self.notes.row(what, line.number, name)
        elif self.minutes is not None:
            with faults.at(column=self.chosen.minutes):
                length = read_length(line.cells[self.minutes])
        faults.raise_any()
        total = read_total(amount, decimal_commas=self.decimal_commas)
        if like_thousands(amount):
            mark = "comma" if self.decimal_commas else "point"
            self.notes.row(f"Read with a decimal {mark}, not as thousands", line.number, amount)
        return total * self.food.minutes / length


def _is_sum(name: str) -> bool:
    return name.casefold().rstrip(":") in _SUMS


def _food_key(name: str) -> str:
    return heading(name).replace(" ", "").removesuffix("s")
