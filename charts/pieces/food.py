"""A food chart: the amount eaten in a minute, by column and row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from charts.pieces.amount import Amount, format_amount, parse_amount
from charts.pieces.card import ROWS
from charts.pieces.faults import Fault, Faults, RuleError
from charts.pieces.grade import GRADES, Grade

SHORTEST, LONGEST = 2, 30

Cells: TypeAlias = tuple[tuple[Amount, ...], ...]


def check_minutes(minutes: int) -> None:
    if not SHORTEST <= minutes <= LONGEST:
        raise RuleError(f"A contest lasts {SHORTEST} to {LONGEST} minutes, not {minutes}.")


def read_cells(rows: Sequence[Sequence[object]]) -> Cells:
    if len(rows) != ROWS:
        raise RuleError(f"A food chart needs {ROWS} rows, and this has {len(rows)}.")
    faults = Faults()
    cells = tuple(_read_row(number, row, faults) for number, row in enumerate(rows, 1))
    faults.raise_any()
    top = cells[0][0]
    faults.extend(
        Fault(
            f"{format_amount(amount)} is more than row 1, column A ({format_amount(top)}), "
            "which must be the largest.",
            number,
            grade.name,
        )
        for number, row in enumerate(cells, 1)
        for grade, amount in zip(GRADES, row, strict=True)
        if amount > top
    )
    faults.raise_any()
    return cells


def _read_row(number: int, row: Sequence[object], faults: Faults) -> tuple[Amount, ...]:
    if len(row) != len(GRADES):
        faults.append(Fault(f"A row needs 24 amounts, A to X, and this has {len(row)}.", number))
    amounts = []
    for grade, value in zip(GRADES, row, strict=False):
        try:
            amounts.append(parse_amount(value))
        except RuleError as error:
            faults.append(Fault(str(error), number, grade.name))
    return tuple(amounts)


@dataclass(frozen=True)
class FoodChart:
    name: str
    unit: str
    minutes: int
    cells: Cells

    def __post_init__(self) -> None:
        check_minutes(self.minutes)

    @classmethod
    def read(cls, name: str, unit: str, minutes: int, chart: Sequence[Sequence[object]]) -> Self:
        return cls(name, unit, minutes, read_cells(chart))

    def amount(self, column: Grade, row: int) -> Amount:
        return self.cells[row - 1][column]

    def to_json(self) -> dict[str, Any]:
        chart = [[format_amount(amount) for amount in row] for row in self.cells]
        return {"name": self.name, "unit": self.unit, "minutes": self.minutes, "chart": chart}
