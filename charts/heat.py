"""A food chart as a heat map."""

from dataclasses import dataclass

from charts.pieces.amount import format_amount
from charts.pieces.food import FoodChart
from charts.pieces.grade import GRADES

SHADES = 10


@dataclass(frozen=True, slots=True)
class HeatCell:
    name: str
    text: str
    shade: int


def heat_map(chart: FoodChart) -> list[list[HeatCell]]:
    top = chart.cells[0][0] + 1
    return [
        [
            HeatCell(f"{grade.name}{number}", format_amount(amount), amount * SHADES // top)
            for grade, amount in zip(GRADES, row, strict=True)
        ]
        for number, row in enumerate(chart.cells, 1)
    ]
