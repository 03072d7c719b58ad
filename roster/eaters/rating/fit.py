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

_WRONG_FORM = TOLERANCE + 1
"""The misfit of a range for one result, or a single grade for several: worse than any miss."""

_Misfits: TypeAlias = dict[int, float]
"""How badly each rating that an eater could be given suits them, by its place on the scale."""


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


class _Need(NamedTuple):
    average: Amount
    width: int | None
    """Of the range whose spread is most like the eater's. One result has no spread."""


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
        needs = [self._need(totals) for totals in eaters]
        counts = Counter(needs)
        misfits = {need: self._misfits(need, count) for need, count in counts.items()}
        # Equal averages may go in any order, so they go in that of their own first choices.
        order = sorted(
            counts,
            key=lambda need: (need.average, min(misfits[need], key=misfits[need].__getitem__)),
        )
        places = dict(zip(order, _best_in_order([misfits[need] for need in order]), strict=True))
        return [self._fit(need.average, places[need]) for need in needs]

    def _need(self, totals: Sequence[float]) -> _Need:
        mean = sum(totals) / len(totals)
        if len(totals) == 1:
            return _Need(round(mean), None)
        spread = dist(totals, [mean] * len(totals)) / sqrt(len(totals) - 1)
        width = min(self._spreads, key=lambda n: abs(self._spreads[n] * mean - spread))
        return _Need(round(mean), width)

    def _near(self, average: Amount) -> range:
        slack = average * TOLERANCE // 100
        start = bisect_left(self._totals, average - slack)
        return range(start, bisect_right(self._totals, average + slack))

    def _nearest(self, average: Amount) -> range:
        """On a homemade chart, several ratings may share the nearest total."""
        above = bisect_left(self._totals, average)
        total = min(self._totals[max(above - 1, 0) : above + 1], key=lambda t: abs(t - average))
        return range(bisect_left(self._totals, total), bisect_right(self._totals, total))

    def _misfits(self, need: _Need, eaters: int) -> _Misfits:
        """Missing the average by 1% is as bad as being one grade too wide or narrow."""
        misfits = {}
        for place in self._near(need.average) or self._nearest(need.average):
            rating, expected = self._steps[place]
            miss = 100 * abs(expected.total - need.average) / max(need.average, 1)
            if need.width is None:
                form = _WRONG_FORM * _width(rating)
            else:
                form = _WRONG_FORM * rating.is_single + abs(_width(rating) - need.width)
            misfits[place] = eaters * (miss + form)
        return misfits

    def _fit(self, average: Amount, place: int) -> Fit:
        rating, expected = self._steps[place]
        if self._near(average):
            return Fit(average, rating, expected.total, None)
        beyond = Beyond.ABOVE if average > self.highest else Beyond.BETWEEN
        return Fit(
            average, rating, expected.total, Beyond.BELOW if average < self.lowest else beyond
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
