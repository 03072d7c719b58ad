"""Suggests a field: a favourite, a few who can beat them, and a spread of weaker eaters."""

import random
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from statistics import NormalDist, fmean
from typing import TypeVar

from charts.pieces.amount import Amount
from contests.engine.setup import check_field_size

K = TypeVar("K")

SPREAD = 0.13
"""A total's standard deviation over its mean, on generated charts and with events."""
LOWEST_CHANCE, HIGHEST_CHANCE = 0.37, 0.48
RIVAL_SHARE = 0.8
MOST_RIVALS = 4
TRIES = 200

_NORMAL = NormalDist()
_LUCK = [1 + SPREAD * _NORMAL.inv_cdf((step + 0.5) / 16) for step in range(16)]
"""Equally likely totals, from bad to good, as multiples of the expected one."""


def suggest(expected: Mapping[K, Amount], size: int, rng: random.Random) -> list[K]:
    """Eaters in seat order: the first random field that is close enough, or else the closest."""
    check_field_size(size)
    eaters = list(expected)
    rng.shuffle(eaters)  # Equals take turns at being ranked first.
    if len(eaters) <= size:
        return eaters
    eaters.sort(key=expected.__getitem__, reverse=True)
    totals = [max(expected[eater], 1) for eater in eaters]
    tried = []
    for attempt in range(TRIES):
        # A lesser favourite is tried only when the best have no rivals.
        ranks = _random_field(totals, size, rng, depth=0.2 if attempt < TRIES // 2 else 1)
        miss = _miss([totals[rank] for rank in ranks])
        tried.append((miss, attempt, ranks))
        if not miss:
            break
    *_, ranks = min(tried)
    return [eaters[rank] for rank in rng.sample(ranks, size)]


def _random_field(
    totals: Sequence[Amount], size: int, rng: random.Random, depth: float
) -> list[int]:
    """A random field as roster ranks, favourite first. `depth` limits the favourite's rank."""
    favourite = int((len(totals) - size + 1) * depth * rng.random())
    rivals = rng.randint(1, min(MOST_RIVALS, size - 1))
    others = size - 1 - rivals
    close = bisect_right(totals, -RIVAL_SHARE * totals[favourite], key=lambda total: -total)
    first_other = min(max(close, favourite + 1 + rivals), len(totals) - others)
    return [
        favourite,
        *rng.sample(range(favourite + 1, first_other), rivals),
        *_one_from_each_tier(range(first_other, len(totals)), others, rng),
    ]


def _one_from_each_tier(ranks: range, tiers: int, rng: random.Random) -> list[int]:
    edges = [0, *(len(ranks) * tier // tiers for tier in range(1, tiers + 1))]
    return [rng.choice(ranks[start:stop]) for start, stop in pairwise(edges)]


def _miss(totals: Sequence[Amount]) -> float:
    """How far the favourite's chance lies outside what makes a good contest."""
    favourite, *rest = totals
    by_luck = zip(*[_chances_to_beat(favourite, total) for total in rest], strict=True)
    chance = fmean(map(prod, by_luck))
    # The favourite of two or three cannot have much less than an even chance.
    highest = max(HIGHEST_CHANCE, 1 / len(totals) + 0.2)
    return max(LOWEST_CHANCE - chance, chance - highest, 0)


@lru_cache(maxsize=2048)
def _chances_to_beat(favourite: Amount, rival: Amount) -> tuple[float, ...]:
    """One for each level of the favourite's luck. Random fields repeat the same pairs."""
    return tuple(_NORMAL.cdf((favourite * luck / rival - 1) / SPREAD) for luck in _LUCK)
