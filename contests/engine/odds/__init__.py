"""Each eater's chance to win, from what a spectator knows. docs/odds.md gives the method."""

from contests.engine.game import Game
from contests.engine.odds.certainty import settled
from contests.engine.odds.deals import imagine
from contests.engine.odds.playouts import Playouts
from contests.engine.places import leaders

PLAYOUTS = 4000
SLIGHTEST = 0.0001
"""How near an open chance may come to 0 or 1."""


def chances(game: Game) -> list[float]:
    """By seat. A shared first place counts as a share; 0 and 1 are kept for certainties."""
    if game.finished:
        winners = leaders(game)
        return [1 / len(winners) if line in winners else 0.0 for line in game.lines]
    seen = game.cards
    start = len(seen) - _loose_cards(game)
    between_turns = Game(game.setup, seen[:start]) if start < len(seen) else game
    shares = Playouts(between_turns, imagine(seen, start, PLAYOUTS)).shares()
    sure = settled(game)
    estimates = shares.clip(SLIGHTEST, 1 - SLIGHTEST).tolist()
    return [sure.get(seat, estimate) for seat, estimate in enumerate(estimates)]


def _loose_cards(game: Game) -> int:
    """Those of an unfinished turn or eat-off, which every playout is dealt again."""
    minutes = game.food.minutes
    return sum(len(t.draws) for t in game.turns if t.total is None or t.minute > minutes)
