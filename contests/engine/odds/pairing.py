"""More from the same playouts: each total meets all of a rival's, not only the one beside it."""

import numpy as np

from charts.pieces.forecast import Floats
from contests.engine.odds.deals import Flags

BINS = 256
LARGEST_STEP = 0.015
"""About the counted shares' own error, so that an odd chart cannot make much of a bad fit."""


def steadied(shares: Floats, totals: Floats, placed: Flags) -> Floats:
    """The counted shares with less noise. `totals` and `placed` are by seat and playout."""
    rivals = shares.nonzero()[0]
    if rivals.size < 2:
        return shares
    counted = shares[rivals]
    widened = _widened(totals[rivals], counted / counted.sum())
    step = _all_against_all(widened, placed[rivals]) * counted.sum() - counted
    result = shares.copy()
    result[rivals] += step * LARGEST_STEP / max(np.abs(step).max(), LARGEST_STEP)
    return result


def _widened(totals: Floats, weights: Floats) -> Floats:
    """A good card for one eater is a card that the others miss, which pairing forgets.

    So stretch everyone's luck until the gaps between them vary as they did when played together.
    """
    luck = totals - totals.mean(axis=1, keepdims=True)
    # A withdrawal is far outside the luck of the cards, and would swamp it.
    usual = 2 * np.sqrt(np.square(luck).mean(axis=1, keepdims=True))
    luck = luck.clip(-usual, usual)
    variances = luck.var(axis=1)
    apart = (weights * (1 - weights) * variances).sum()
    if not apart:
        return totals
    together = (weights * variances).sum() - np.einsum("s,sp", weights, luck).var()
    widened: Floats = totals + luck * (np.sqrt(max(together, 0) / apart) - 1)
    return widened


def _all_against_all(totals: Floats, placed: Flags) -> Floats:
    """Each seat's part of the first places, were the totals independent."""
    top = (totals * placed).max(axis=0)
    width = 8 * top.std() + 1
    bins = ((totals - top.mean()) * (BINS / width) + BINS / 2).clip(0, BINS) * placed
    counts = np.array([np.bincount(row, minlength=BINS + 1) for row in bins.astype(np.int64)])
    # Half of a bin counts as beaten; the crumb keeps an empty one from dividing by zero.
    beaten = counts.cumsum(axis=1) - counts / 2 + 1e-9
    wins: Floats = (counts * beaten.prod(axis=0) / beaten).sum(axis=1)
    return wins / float(wins.sum())
