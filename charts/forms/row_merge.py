"""Merges two admins' edits to one event or push chart."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from charts.pieces.bands import span

StoredRow = dict[str, Any]
BySpan = dict[str, StoredRow]


def by_span(rows: Sequence[StoredRow]) -> BySpan:
    return {span(row["from"], row["to"]): row for row in rows}


def overlay_rows(mine: Sequence[StoredRow], theirs: Sequence[StoredRow]) -> list[StoredRow]:
    """My rows, with theirs cut to fit the numbers that mine leave. Theirs must cover 1 to 100."""
    owners = {n: row for row in (*theirs, *mine) for n in range(row["from"], row["to"] + 1)}
    runs = ((row, list(numbers)) for row, numbers in groupby(sorted(owners), owners.__getitem__))
    return [row | {"from": numbers[0], "to": numbers[-1]} for row, numbers in runs]
