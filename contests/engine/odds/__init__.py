"""Each eater's chance to win, from what a spectator knows."""

from collections.abc import Iterator
from random import Random

from charts.pieces.card import DECK_SIZE
from contests.engine.game import Game
from contests.engine.odds.certainty import settled
from contests.engine.places import leaders

PLAYOUTS = 40
SLIGHTEST = 1e-6


def chances(game: Game) -> list[float]:
    """By seat. A shared first place counts as a share; 0 and 1 are kept for certainties."""
    if game.finished:
        winners = leaders(game)
        return [1 / len(winners) if line in winners else 0.0 for line in game.lines]
    random, cards, shares = Random(0), game.cards, [0.0] * len(game.lines)
    for _ in range(PLAYOUTS):
        for seat, share in enumerate(chances(Game(game.setup, _deal(cards, random)))):
            shares[seat] += share / PLAYOUTS
    sure = settled(game)
    return [sure.get(seat, min(max(s, SLIGHTEST), 1 - SLIGHTEST)) for seat, s in enumerate(shares)]


def _deal(cards: list[int], random: Random) -> Iterator[int]:
    yield from cards
    left = sorted(set(range(DECK_SIZE)) - set(cards[len(cards) // DECK_SIZE * DECK_SIZE :]))
    while True:
        yield from random.sample(left, len(left))
        left = list(range(DECK_SIZE))
