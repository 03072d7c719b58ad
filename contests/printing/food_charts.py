"""A food chart for paper. Its 600 cells are figures only, so they are joined here, for speed."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from charts.pieces.amount import format_amount
from charts.pieces.food import FoodChart


@dataclass(frozen=True, slots=True)
class Figures:
    rows: SafeString
    size: str


@lru_cache(maxsize=256)
def figures(chart: FoodChart) -> Figures:
    rows = (
        f'<tr><th scope="row">{number}<td>{"<td>".join(map(format_amount, row))}'
        for number, row in enumerate(chart.cells, 1)
    )
    widest = len(format_amount(chart.cells[0][0]))
    return Figures(mark_safe("".join(rows)), f"figures-{widest}")
