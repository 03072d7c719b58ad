"""Thousands of ways in which the deck might run on, dealt side by side."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from charts.pieces.card import DECK_SIZE
from charts.pieces.forecast import Ints

Packs: TypeAlias = NDArray[np.uint8]
"""Card numbers: a row for each draw and a column for each playout."""
Flags: TypeAlias = NDArray[np.bool_]

EVERY = slice(None)


def imagine(seen: Sequence[int], start: int, playouts: int) -> Iterator[Packs]:
    """The cards seen from `start` on, then the rest of this pass, then pass after pass."""
    yield np.array(seen[start:], np.uint8)[:, None].repeat(playouts, axis=1)
    passes, drawn = divmod(len(seen), DECK_SIZE)
    left = sorted(set(range(DECK_SIZE)).difference(seen[len(seen) - drawn :]))
    yield _shuffles(left, playouts, passes)
    for number in count(passes + 1):
        yield _shuffles(range(DECK_SIZE), playouts, number)


def _shuffles(cards: Sequence[int], playouts: int, seed: int) -> Packs:
    """Latin squares, in which every card takes every position once.

    Each column alone is a fair shuffle. Together they give every seat the same luck, which
    cuts the sampling error, and a square costs only one real shuffle.
    """
    random, size = np.random.default_rng(seed), len(cards)
    ring = random.permutation(np.array(cards, np.uint8))
    rotations = sliding_window_view(np.tile(ring, 2), size)
    squares = np.arange(size)[:, None].repeat(-(-playouts // size), axis=1)
    return rotations[random.permuted(squares, axis=0)].reshape(size, -1)[:, :playouts]


class Deals:
    """Each playout keeps its own place, since events and pushes use cards unevenly."""

    def __init__(self, packs: Iterator[Packs], event_card: int) -> None:
        first = next(packs)
        self.playouts = first.shape[1]
        self.places = np.arange(self.playouts)
        self._packs, self._cards, self._event_card = packs, first.ravel(), event_card

    def alarms(self) -> Flags:
        """Where the EVENT card is next."""
        alarms: Flags = self._read(self.places) == self._event_card
        return alarms

    def draw(self, who: Ints | slice = EVERY) -> Ints:
        """The next card with numbers on it, for each of these playouts."""
        cards = self._read(self.places[who])
        self.places[who] += self.playouts
        if (burned := (cards == self._event_card).nonzero()[0]).size:
            cards[burned] = self.draw(burned if isinstance(who, slice) else who[burned])
        return cards.astype(np.int64)

    def _read(self, places: Ints) -> Packs:
        while True:
            try:
                return self._cards.take(places)
            except IndexError:
                self._cards = np.concatenate([self._cards, next(self._packs)], axis=None)
