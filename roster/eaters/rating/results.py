"""Real results, row by row. Each row is counted, or noted with the reason, or refused."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from charts.names import fold
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.pieces.food import FoodChart
from charts.sheets.limits import MOST_ROWS, check_rows
from charts.sheets.notes import Notes
from charts.sheets.sheet import Line, heading
from roster.eaters.editing import clean
from roster.eaters.rating.columns import Choices, Columns
from roster.eaters.rating.figures import read_length
from roster.eaters.rating.rows import ResultRows

DISQUALIFIED = {"disqualified", "dq", "dsq"}
WITHDREW = {"withdrew", "withdrawn", "wd", "dnf"}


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
        self.columns, self.food = columns, food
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
        others = (self.minutes, self.status, self.foods)
        self.rows = ResultRows(columns, self.eater, self.amount, others)
        self.notes = self.rows.notes

    def read(self) -> Results:
        check_rows(filled=len(self.columns.table.lines), most=MOST_ROWS)
        if self.minutes is not None or self.length != self.food.minutes:
            source = f"{self.length:g}" if self.minutes is None else f"column {self.chosen.minutes}"
            self.notes.add(f"Totals are scaled to {self.food.minutes} minutes from", source)
        faults = Faults()
        totals = defaultdict(list)
        # With no date or contest beside it, a repeated row may be the same total on another day.
        for line in self.rows.lines(
            faults, same_as_above=self.chosen.same_as_above, keep_repeats=not self.has_other_columns
        ):
            if self._is_counted(line):
                with faults.at(line.number, self.chosen.amount):
                    totals[line.cells[self.eater]].append(self._total(line))
        faults.raise_any()
        if not totals:
            wanted = f"a name under {quoted(self.chosen.eater)} and a total for {self.food.name}"
            message = f"No row has {wanted} under {quoted(self.chosen.amount)}."
            raise RuleError(message, *self.notes.sentences(3))
        return Results(totals, self.notes, self.chosen, self.rows.has_blank_names)

    def _is_counted(self, line: Line) -> bool:
        cells = line.cells
        food = "" if self.foods is None else cells[self.foods]
        if food and food_key(food) != food_key(self.food.name):
            return self.rows.leave_out(line, "it is for another food", food)
        if not self.rows.has_result(line):
            return False
        if self.status is not None and fold(cells[self.status]) in DISQUALIFIED | WITHDREW:
            return self.rows.leave_out(line, "the eater did not finish", cells[self.eater])
        return True

    def _total(self, line: Line) -> float:
        name = line.cells[self.eater]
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
        return self.rows.total(line) * self.food.minutes / length


@lru_cache(maxsize=1024)
def food_key(name: str) -> str:
    """The same for Hot Dogs, hotdogs and Hot dog."""
    return heading(name).replace(" ", "").removesuffix("s")
