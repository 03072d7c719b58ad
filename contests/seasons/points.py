"""What a place is worth."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from charts.pieces.amount import parse_whole, plain
from charts.pieces.faults import RuleError
from contests.engine.setup import LARGEST_FIELD

USUAL_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)

Earned: TypeAlias = Fraction | int
"""Exact points. Whole ones stay integers, which add and compare many times faster."""


class Points(list[int]):
    """From first place down, and written as a host types them."""

    def __str__(self) -> str:
        return "-".join(map(str, self))


def read_points(text: str, most: int = LARGEST_FIELD) -> Points:
    points = [parse_whole(each, 0, 1000) for each in re.findall(r"[^-,;/\s]+", plain(text))]
    if not 1 <= len(points) <= most or not points[0]:
        raise RuleError(f"Give points for 1 to {most} places, such as 10-8-6-5.")
    if points != sorted(points, reverse=True):
        raise RuleError("A lower place cannot be worth more than a higher one.")
    return Points(points)


def points_table(points: Sequence[int], *, is_major: bool) -> Sequence[int]:
    return [2 * each for each in points] if is_major else points


def points_for(table: Sequence[int], place: int | None, level: int) -> Earned:
    """`level` eaters who share a place share the average of the places that they fill."""
    if place is None:
        return 0
    filled = sum(table[place - 1 : place - 1 + level])
    return Fraction(filled, level) if filled % level else filled // level


@lru_cache(maxsize=1024)
def format_points(points: Fraction | float) -> str:
    return f"{float(points):.2f}".rstrip("0").removesuffix(".")
