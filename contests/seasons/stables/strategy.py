"""A sensible manager: what an eater is worth, whom to draft, and where to spend their starts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from math import comb, erf, hypot, sqrt
from typing import TypeAlias

from charts.pieces.forecast import Expected

Worth: TypeAlias = Mapping[int, float]
"""For one contest, the points to expect from each eater who can enter it."""

_SHOWING_UP = 0.001


def usual_starts(contests: int, eaters: int) -> int:
    """A fifth more starts than a stable needs, so that there is some choice."""
    return -(-6 * contests // (5 * eaters))


def worth(expected: Mapping[int, Expected], field_size: int, points: Sequence[int]) -> Worth:
    """Against a field drawn from the better half, since that is whom other stables will send."""
    ranked = sorted(expected.values(), key=lambda each: -each.total)
    points_of = _expected_points(tuple(ranked), field_size, tuple(points))
    return {pk: points_of[eater] for pk, eater in expected.items()}


@lru_cache(maxsize=512)
def _expected_points(
    ranked: tuple[Expected, ...], field_size: int, points: tuple[int, ...]
) -> dict[Expected, float]:
    """It is kept, since each page of a draft and each lock of a season asks the same again."""
    rivals = ranked[: max(field_size, len(ranked) // 2)]
    others = field_size - 1

    def expect(eater: Expected) -> float:
        beats = sum(_beats(eater, rival) for rival in rivals) / len(rivals)
        return _SHOWING_UP + sum(
            prize * comb(others, ahead) * (1 - beats) ** ahead * beats ** (others - ahead)
            for ahead, prize in enumerate(points[:field_size])
        )

    return {eater: expect(eater) for eater in set(ranked)}


def _beats(one: Expected, other: Expected) -> float:
    return (1 + erf((one.total - other.total) / (sqrt(2) * hypot(one.spread, other.spread, 1)))) / 2


def best_plan(contests: Sequence[Worth], starts: Mapping[int, int]) -> list[int | None]:
    """An eater, or nobody, for each contest, for the most points from the starts that there are."""
    plan: list[int | None] = []
    for _ in contests:
        plan.append(None)
        for contest, eater in _best_moves(contests, starts, plan):
            plan[contest] = eater
    return plan


def _best_moves(
    contests: Sequence[Worth], starts: Mapping[int, int], plan: list[int | None]
) -> list[tuple[int, int | None]]:
    """Fill the newest contest. An eater with no start to spare gives one up, and so on."""
    eaters = [*starts, None]

    def points(contest: int, eater: int | None) -> float:
        return 0 if eater is None else contests[contest].get(eater, float("-inf"))

    newest = len(plan) - 1
    spare = [eater for eater in eaters if eater is None or plan.count(eater) < starts[eater]]
    best = {eater: (points(newest, eater), [(newest, eater)]) for eater in eaters}
    # Contests on one food share one `Worth`, so only one of each eater's need be tried.
    held = {(id(contests[c]), eater): c for c, eater in enumerate(plan) if eater not in spare}
    givers = set() if max(eaters, key=lambda eater: best[eater][0]) in spare else set(eaters)
    while givers:
        tried, givers = givers, set()
        for (_, giver), contest in held.items():
            if giver in tried:
                gain, moves = best[giver]
                gain -= points(contest, giver)
                for taker in eaters:
                    if (after := gain + points(contest, taker)) > best[taker][0] + 1e-9:
                        best[taker] = after, [*moves, (contest, taker)]
                        givers.add(taker)
    return max((best[eater] for eater in spare), key=lambda option: option[0])[1]


def value(contests: Sequence[Worth], eater: int, starts: int) -> float:
    """The points to expect from one eater alone, in the contests that suit them best."""
    return sum(nlargest(starts, (each.get(eater, 0) for each in contests)))


def best_signing(
    contests: Sequence[Worth], owned: Sequence[int], free: Sequence[int], starts_each: int
) -> int:
    """Whoever would add most to the plan that the stable could make now."""
    plan = best_plan(contests, dict.fromkeys(owned, starts_each))
    planned = [0 if pk is None else each[pk] for each, pk in zip(contests, plan, strict=True)]

    def adds(pk: int) -> float:
        gains = (max(each.get(pk, 0) - has, 0) for each, has in zip(contests, planned, strict=True))
        return sum(sorted(gains, reverse=True)[:starts_each])

    # When nobody would improve the plan, the best eater is still the best cover and trade.
    return max(free, key=lambda pk: (round(adds(pk), 1), value(contests, pk, starts_each)))
