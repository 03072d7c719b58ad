"""The rating that plays most like an eater's real totals."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import dist, sqrt
from statistics import fmean
from typing import TypeAlias

from charts.pieces.amount import Amount
from charts.pieces.forecast import Expected
from charts.pieces.rating import Rating

TOLERANCE = 3
"""Per cent of the average."""

Step: TypeAlias = tuple[Rating, Expected]


class Beyond(StrEnum):
    """Where an average lies when no rating comes within the tolerance."""

    ABOVE = "above the chart"
    BELOW = "below the chart"
    BETWEEN = "between ratings"


@dataclass(frozen=True, slots=True)
class Fit:
    average: Amount
    rating: Rating
    expected: Amount
    beyond: Beyond | None


def _width(rating: Rating) -> int:
    return rating.worst - rating.best


class Scale:
    """Every rating on one food, from the smallest expected total to the largest."""

    def __init__(self, forecast: Mapping[Rating, Expected]) -> None:
        self._steps = sorted(forecast.items(), key=lambda step: step[1].total)
        self._totals = [expected.total for _, expected in self._steps]
        self._singles = [step for step in self._steps if step[0].is_single]
        self.lowest, self.highest = self._totals[0], self._totals[-1]
        shares = defaultdict(list)
        for rating, expected in self._steps:
            shares[_width(rating)].append(expected.spread / max(expected.total, 1))
        self._spreads = {width: fmean(shares[width]) for width in sorted(shares)}
        """The usual spread of a range of each width, as a share of its total."""

    def fit(self, totals: Sequence[float]) -> Fit:
        mean = sum(totals) / len(totals)
        average = round(mean)
        slack = average * TOLERANCE // 100
        start = bisect_left(self._totals, average - slack)
        near = self._steps[start : bisect_right(self._totals, average + slack)]
        if not near:
            return self._nearest(average, self._singles if len(totals) == 1 else self._steps)
        if len(totals) == 1:
            # Single grades are 9% apart, so some totals need the range between two of them.
            best = min(near, key=lambda step: (_width(step[0]), abs(step[1].total - average)))
        else:
            spread = dist(totals, [mean] * len(totals)) / sqrt(len(totals) - 1)
            wanted = min(self._spreads, key=lambda n: abs(self._spreads[n] * mean - spread))

            def misfit(step: Step) -> tuple[bool, float]:
                """Missing the average by 1% is as bad as being one grade too wide or narrow."""
                miss = 100 * abs(step[1].total - average) / max(average, 1)
                return step[0].is_single, miss + abs(_width(step[0]) - wanted)

            best = min(near, key=misfit)
        return Fit(average, best[0], best[1].total, None)

    def _nearest(self, average: Amount, steps: Sequence[Step]) -> Fit:
        above = bisect_left(steps, average, key=lambda step: step[1].total)
        neighbours = steps[max(above - 1, 0) : above + 1]
        rating, expected = min(neighbours, key=lambda step: abs(step[1].total - average))
        beyond = Beyond.ABOVE if average > self.highest else Beyond.BETWEEN
        return Fit(
            average, rating, expected.total, Beyond.BELOW if average < self.lowest else beyond
        )
