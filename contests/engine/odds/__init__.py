"""Each eater's chance to win, from what a spectator knows. docs/odds.md gives the method."""

from collections.abc import Sequence

from contests.engine.game import Game
from contests.engine.odds.certainty import cannot_win
from contests.engine.odds.deals import Deals, sample_packs
from contests.engine.odds.playouts import Playouts
from contests.engine.places import leaders

PLAYOUTS = 3000
LAST_MINUTE_PLAYOUTS = 6000
"""A few cards decide the last minute, so its playouts are cheap."""
SMALLEST_CHANCE = 0.0001
"""How near an open chance may come to 0 or 1."""


def chances(game: Game, reshuffles: Sequence[int] = ()) -> list[float]:
    """Each seat's chance. A shared first place counts as a share; 0 and 1 mean certainty."""
    if game.finished:
        winners = leaders(game)
        return [1 / len(winners) if line in winners else 0.0 for line in game.lines]
    last_minute = game.completed >= game.food.minutes - 1
    shares = play_out(game, LAST_MINUTE_PLAYOUTS if last_minute else PLAYOUTS, reshuffles).shares()
    lost = cannot_win(game)
    estimates = shares.clip(SMALLEST_CHANCE, 1 - SMALLEST_CHANCE).tolist()
    return [0.0 if seat in lost else estimate for seat, estimate in enumerate(estimates)]


def play_out(game: Game, playouts: int, reshuffles: Sequence[int] = ()) -> Playouts:
    """Play the rest of the contest many times, from the start of any unfinished turn or eat-off."""
    seen, minutes = game.cards, game.food.minutes
    start = sum(len(t.draws) for t in game.turns if t.total is not None and t.minute <= minutes)
    between_turns = Game(game.setup, seen[:start]) if start < len(seen) else game
    packs = sample_packs(
        seen, start, game.setup.charts.deck.cards.index(None), playouts, reshuffles
    )
    return Playouts(between_turns, Deals(packs, playouts))
