"""Thousands of possible orders for the cards still to come, one for each playout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from charts.pieces.card import DECK_SIZE
from charts.pieces.forecast import Ints
from contests.engine.passes import pass_start

Cards: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]

EVERY = slice(None)


@dataclass(frozen=True)
class Pack:
    """A run of draws. The EVENT card is kept apart, so that burning it costs nothing."""

    cards: Cards
    """A row for each draw and a column for each playout."""
    event_rows: list[Ints]
    """Each time that the EVENT card comes, the row that follows it in each playout."""


def sample_packs(
    seen: Sequence[int], start: int, event_card: int, playouts: int, reshuffles: Sequence[int] = ()
) -> Iterator[Pack]:
    """The cards seen from `start` on, then the rest of this pass, then pass after pass."""
    yield _known(seen[start:], event_card, playouts)
    passes, gone = len(seen) // DECK_SIZE, seen[pass_start(len(seen), reshuffles) :]
    deck = frozenset(range(DECK_SIZE))
    yield _shuffled(deck.difference(gone), event_card, playouts, seed=passes)
    for number in count(passes + 1):
        yield _shuffled(deck, event_card, playouts, seed=number)


def _known(cards: Sequence[int], event_card: int, playouts: int) -> Pack:
    numbered = np.array([card for card in cards if card != event_card], np.uint8)
    places = [place for place, card in enumerate(cards) if card == event_card]
    rows = [np.full(playouts, place - earlier) for earlier, place in enumerate(places)]
    return Pack(numbered[:, None].repeat(playouts, axis=1), rows)


@lru_cache(maxsize=16)
def _shuffled(cards: frozenset[int], event_card: int, playouts: int, seed: int) -> Pack:
    random, numbered = np.random.default_rng(seed), sorted(cards - {event_card})
    rows = [random.permutation(playouts) % len(cards)] if event_card in cards else []
    if not numbered:
        return Pack(np.empty((0, playouts), np.uint8), rows)
    return Pack(_latin_squares(numbered, playouts, random), rows)


def _latin_squares(cards: list[int], playouts: int, random: np.random.Generator) -> Cards:
    """Shuffles in square blocks, in each of which every card takes every position once.

    A column alone is a fair shuffle. Together they give every seat the same luck, which cuts
    the sampling error, and a whole square costs one real shuffle.
    """
    size, ring = len(cards), random.permutation(np.array(cards, np.uint8))
    rotations = sliding_window_view(np.tile(ring, 2), size)
    squares = np.arange(size)[:, None].repeat(-(-playouts // size), axis=1)
    dealt: Cards = rotations[random.permuted(squares, axis=0)]
    return dealt.reshape(size, -1)[:, :playouts]


class Deals:
    """Deals to all playouts at once. Each has its own place, as events and pushes use cards."""

    def __init__(self, packs: Iterator[Pack], playouts: int) -> None:
        self.places = np.arange(playouts)
        self._packs, self.playouts = packs, playouts
        self._cards: Cards = np.empty(0, np.uint8)
        self._event_cards: Flags = np.zeros(playouts, bool)

    def event_cards(self) -> Flags:
        """For each playout, whether the EVENT card is next."""
        try:
            return self._event_cards[: self._cards.size].take(self.places)
        except IndexError:
            self._add_pack()
            return self.event_cards()

    def draw(self, who: Ints | slice = EVERY) -> Ints:
        """The next card with numbers on it, for each of these playouts."""
        try:
            cards = self._cards.take(self.places[who])
        except IndexError:
            self._add_pack()
            return self.draw(who)
        self.places[who] += self.playouts
        return cards.astype(np.int64)

    def _add_pack(self) -> None:
        pack, firsts = next(self._packs), self._cards.size + np.arange(self.playouts)
        self._cards = np.concatenate([self._cards, pack.cards], axis=None)
        # One row longer than the cards, as the EVENT card may be the last of its pack.
        self._event_cards = np.concatenate([self._event_cards, np.zeros(pack.cards.size, bool)])
        for rows in pack.event_rows:
            self._event_cards[firsts + rows * self.playouts] = True
