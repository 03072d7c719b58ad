"""Who has no chance at all, as against a chance too small to turn up in the playouts."""

from contests.engine.game import Game
from contests.engine.line import Line, Status


def beaten(game: Game) -> set[int]:
    """The seats of a contest under way that cannot win, whatever cards come."""
    if game.completed == game.food.minutes:
        return {line.seat for line in game.lines if not _in_eat_off(game, line)}
    placed = [line for line in game.lines if line.out is not Status.DISQUALIFIED]
    done = [line for line in placed if _done(game, line)]
    mark = max((line.total for line in done), default=0)
    alive = [line for line in placed if line not in done or line.total == mark]
    return {line.seat for line in game.lines if line not in alive}


def _done(game: Game, line: Line) -> bool:
    """Until then an event may yet take the whole total away, or multiply it."""
    last = line.turns[game.food.minutes - 1 :]
    return bool(line.out) or any(turn.total is not None for turn in last)


def _in_eat_off(game: Game, line: Line) -> bool:
    assert game.waiting
    extra = game.waiting.turn.minute - game.food.minutes
    if len(line.eat_off) >= extra:
        amount = line.eat_off[-1].amount
        return amount is None or amount == _best(game, extra)
    if extra > 1:
        return len(line.eat_off) == extra - 1 and line.eat_off[-1].amount == _best(game, extra - 1)
    return not line.out and line.total == game.lines[game.waiting.turn.seat].total


def _best(game: Game, extra: int) -> int:
    return max(turn.amount or 0 for line in game.lines for turn in line.eat_off[extra - 1 : extra])
