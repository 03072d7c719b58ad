"""A sensible manager: what an eater is worth, whom to draft, and where to spend their starts."""

from collections.abc import Mapping, Sequence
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
    rivals = ranked[: max(field_size, len(ranked) // 2)]
    others = field_size - 1

    def expect(eater: Expected) -> float:
        beats = sum(_beats(eater, rival) for rival in rivals) / len(rivals)
        return _SHOWING_UP + sum(
            prize * comb(others, ahead) * (1 - beats) ** ahead * beats ** (others - ahead)
            for ahead, prize in enumerate(points[:field_size])
        )

    return {pk: expect(eater) for pk, eater in expected.items()}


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

    def value(contest: int, eater: int | None) -> float:
        return 0 if eater is None else contests[contest].get(eater, float("-inf"))

    newest = len(plan) - 1
    best = {eater: (value(newest, eater), [(newest, eater)]) for eater in eaters}
    for _ in starts:
        for contest, giver in enumerate(plan):
            if giver is None:
                continue
            gain, moves = best[giver]
            for taker in eaters:
                after = gain - value(contest, giver) + value(contest, taker)
                if after > best[taker][0] + 1e-9:
                    best[taker] = after, [*moves, (contest, taker)]
    spare = [eater for eater in eaters if eater is None or plan.count(eater) < starts[eater]]
    return max((best[eater] for eater in spare), key=lambda option: option[0])[1]


def best_signing(
    contests: Sequence[Worth], owned: Sequence[int], free: Sequence[int], starts_each: int
) -> int:
    """Whoever would add most to the plan that the stable could make now."""
    plan = best_plan(contests, dict.fromkeys(owned, starts_each))
    planned = [0 if pk is None else each[pk] for each, pk in zip(contests, plan, strict=True)]

    def adds(pk: int) -> float:
        gains = (max(each.get(pk, 0) - has, 0) for each, has in zip(contests, planned, strict=True))
        return sum(sorted(gains, reverse=True)[:starts_each])

    return max(free, key=adds)
