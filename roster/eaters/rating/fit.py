"""The rating that plays most like an eater's real totals."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from math import dist, inf, sqrt
from statistics import fmean
from typing import NamedTuple, TypeAlias

from charts.pieces.amount import Amount
from charts.pieces.forecast import Expected
from charts.pieces.rating import Rating

TOLERANCE = 3
"""Per cent of the average."""

_WRONG_SHAPE = TOLERANCE + 1
"""The misfit of a range for one result, or a single grade for several: worse than any miss."""

_Misfits: TypeAlias = dict[int, float]
"""How badly each rating that an eater could be given suits them, by its place on the scale."""


class OutOfReach(StrEnum):
    """Where an average lies when no rating comes within the tolerance."""

    ABOVE = "above the chart"
    BELOW = "below the chart"
    BETWEEN = "between ratings"


@dataclass(frozen=True, slots=True)
class Fit:
    average: Amount
    rating: Rating
    expected: Amount
    beyond: OutOfReach | None


class _Target(NamedTuple):
    average: Amount
    width: int | None
    """The width of range whose spread is most like the eater's, or None for a single result."""


def _width(rating: Rating) -> int:
    return rating.worst - rating.best


class Scale:
    """Every rating on one food, from the smallest expected total to the largest."""

    def __init__(self, forecast: Mapping[Rating, Expected]) -> None:
        self._steps = sorted(forecast.items(), key=lambda step: step[1].total)
        self._totals = [expected.total for _, expected in self._steps]
        self.lowest, self.highest = self._totals[0], self._totals[-1]
        shares = defaultdict(list)
        for rating, expected in self._steps:
            shares[_width(rating)].append(expected.spread / max(expected.total, 1))
        self._spreads = {width: fmean(shares[width]) for width in sorted(shares)}
        """The usual spread of a range of each width, as a share of its total."""

    def fit(self, eaters: Sequence[Sequence[float]]) -> list[Fit]:
        """A rating for each eater's totals, such that a higher average never expects less.

        Each could have any rating near their average, so they are chosen together.
        """
        targets = [self._target(totals) for totals in eaters]
        counts = Counter(targets)
        misfits = {target: self._misfits(target, count) for target, count in counts.items()}
        # Equal averages may go in any order, so they go in that of their own first choices.
        order = sorted(
            counts,
            key=lambda target: (
                target.average,
                min(misfits[target], key=misfits[target].__getitem__),
            ),
        )
        places = dict(
            zip(order, _best_in_order([misfits[target] for target in order]), strict=True)
        )
        return [self._fit(target.average, places[target]) for target in targets]

    def _target(self, totals: Sequence[float]) -> _Target:
        mean = sum(totals) / len(totals)
        if len(totals) == 1:
            return _Target(round(mean), None)
        spread = dist(totals, [mean] * len(totals)) / sqrt(len(totals) - 1)
        width = min(self._spreads, key=lambda n: abs(self._spreads[n] * mean - spread))
        return _Target(round(mean), width)

    def _near(self, average: Amount) -> range:
        slack = average * TOLERANCE // 100
        start = bisect_left(self._totals, average - slack)
        return range(start, bisect_right(self._totals, average + slack))

    def _nearest(self, average: Amount) -> range:
        """The places of the ratings nearest this average. On a homemade chart several may tie."""
        above = bisect_left(self._totals, average)
        total = min(self._totals[max(above - 1, 0) : above + 1], key=lambda t: abs(t - average))
        return range(bisect_left(self._totals, total), bisect_right(self._totals, total))

    def _misfits(self, target: _Target, eaters: int) -> _Misfits:
        """Score each candidate. Missing the average by 1% equals one grade too wide or narrow."""
        misfits = {}
        for place in self._near(target.average) or self._nearest(target.average):
            rating, expected = self._steps[place]
            miss = 100 * abs(expected.total - target.average) / max(target.average, 1)
            if target.width is None:
                shape = _WRONG_SHAPE * _width(rating)
            else:
                shape = _WRONG_SHAPE * rating.is_single + abs(_width(rating) - target.width)
            misfits[place] = eaters * (miss + shape)
        return misfits

    def _fit(self, average: Amount, place: int) -> Fit:
        rating, expected = self._steps[place]
        if self._near(average):
            return Fit(average, rating, expected.total, None)
        beyond = OutOfReach.ABOVE if average > self.highest else OutOfReach.BETWEEN
        return Fit(
            average, rating, expected.total, OutOfReach.BELOW if average < self.lowest else beyond
        )


def _best_in_order(eaters: Sequence[_Misfits]) -> list[int]:
    """A place for each, never lower than the one before, with the least misfit in all.

    There always is one, since each eater can have the rating nearest to their average.
    """
    sums: list[_Misfits] = []
    before = {0: 0.0}
    for misfits in eaters:
        places, least = list(before), [inf, *accumulate(before.values(), min)]
        before = {n: misfit + least[bisect_right(places, n)] for n, misfit in misfits.items()}
        sums.append(before)
    chosen: list[int] = []
    for totals in reversed(sums):
        allowed = (place for place in totals if not chosen or place <= chosen[-1])
        chosen.append(min(allowed, key=totals.__getitem__))
    return chosen[::-1]
