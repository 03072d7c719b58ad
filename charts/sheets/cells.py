"""Turns rows of raw text into a sheet's lines: tidied, numbered, and without the empty ones."""

from collections.abc import Iterable, Sequence
from functools import cache

from charts.names import tidy
from charts.pieces.faults import RuleError
from charts.sheets.limits import MOST_COLUMNS, check_rows
from charts.sheets.sheet import Line
from charts.sheets.writing import unguard


def lines_of(rows: Iterable[Sequence[str]]) -> list[Line]:
    lines: list[Line] = []
    tidied = cache(_tidied)  # A long file repeats most of its cells.
    for number, row in enumerate(rows, 1):
        check_rows(filled=len(lines), with_empty=number)
        if any(row[MOST_COLUMNS:]):
            raise RuleError(f"Row {number} has more than {MOST_COLUMNS} columns, the limit.")
        if any(cells := [tidied(text) for text in row[:MOST_COLUMNS]]):
            lines.append(Line(number, cells))
    return lines


def _tidied(text: str) -> str:
    return text if text.isascii() and text.isalnum() else unguard(tidy(text))
