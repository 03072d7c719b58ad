"""Passes through the deck. One ends when the cards run out, or when a table reshuffles early.

An early reshuffle is given as the number of cards that had been drawn before it.
"""

from collections.abc import Iterable

from charts.pieces.card import DECK_SIZE


def pass_start(drawn: int, reshuffles: Iterable[int] = ()) -> int:
    """How many of the first `drawn` cards were back in the deck when the next was due."""
    latest = max((at for at in reshuffles if at <= drawn), default=0)
    return drawn - (drawn - latest) % DECK_SIZE
