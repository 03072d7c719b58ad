"""A whole food chart from a contest's length and its best real result.

The arithmetic is in whole numbers, so a chart is the same on every machine.
"""

from fractions import Fraction
from math import isqrt

from charts.pieces.amount import LARGEST, Amount, format_short
from charts.pieces.card import ROWS
from charts.pieces.faults import RuleError
from charts.pieces.food import LONGEST, SHORTEST, FoodChart, check_minutes
from charts.pieces.grade import GRADES

COLUMN_A_PACE = Fraction("0.95")
COLUMN_STEP = Fraction("0.91")
TEN_MINUTE_SWING = 600
WIDEST_SWING = 900
"""Swings are how far the top and bottom rows lie from a column's mean, in thousandths."""
SLOWEST_PACE: Amount = 5
"""Below this much a minute, hundredths are too coarse to tell the columns apart."""


def generate(name: str, unit: str, minutes: int, record: Amount) -> FoodChart:
    check_minutes(minutes)
    _check_record(record, minutes)
    means = [COLUMN_A_PACE * COLUMN_STEP ** int(grade) * record / minutes for grade in GRADES]
    cells = tuple(tuple(_product(mean, row) for mean in means) for row in _rows(minutes))
    return FoodChart(name, unit, minutes, cells)


def nearest_possible(minutes: int, pace: float) -> tuple[int, Amount]:
    """The length and record nearest to these that a chart can have. `pace` is for one minute."""
    minutes = min(max(minutes, SHORTEST), LONGEST)
    return minutes, min(round(max(pace, SLOWEST_PACE) * minutes), LARGEST)


def _check_record(record: Amount, minutes: int) -> None:
    if record < (least := SLOWEST_PACE * minutes):
        raise RuleError(
            f"A chart for {minutes} minutes needs a record of at least {format_short(least)}. "
            "Count in a smaller unit, such as ounces for pounds."
        )
    if record > LARGEST:
        raise RuleError(f"A record is at most {format_short(LARGEST)}. Count in a larger unit.")


def _rows(minutes: int) -> list[Fraction]:
    """Each row as a multiple of its column's mean.

    Luck evens out with the square root of the length, so the swing grows at that rate
    and totals spread alike in short contests and long ones.
    """
    swing = Fraction(min(isqrt(TEN_MINUTE_SWING**2 * minutes // 10), WIDEST_SWING), 1000)
    middle = ROWS // 2
    return [1 + swing * (middle - row) / middle for row in range(ROWS)]


def _product(mean: Fraction, row: Fraction) -> Amount:
    """To the nearest hundredth. Multiplying the fractions themselves is ten times slower."""
    denominator = mean.denominator * row.denominator
    return (mean.numerator * row.numerator + denominator // 2) // denominator
