"""A food chart as a heat map."""

from dataclasses import dataclass

from charts.pieces.amount import Amount, format_amount
from charts.pieces.food import FoodChart
from charts.pieces.grade import GRADES

SHADES = 10


@dataclass(frozen=True, slots=True)
class HeatCell:
    name: str
    text: str
    shade: int


def shade(amount: Amount, top: Amount) -> int:
    return min(amount * SHADES // (top + 1), SHADES - 1)


def heat_map(chart: FoodChart) -> list[list[HeatCell]]:
    top = chart.cells[0][0]
    return [
        [
            HeatCell(f"{grade.name}{number}", format_amount(amount), shade(amount, top))
            for grade, amount in zip(GRADES, row, strict=True)
        ]
        for number, row in enumerate(chart.cells, 1)
    ]
