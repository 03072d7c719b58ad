"""Who has no chance at all, as against a chance too small to turn up in the playouts."""

from contests.engine.game import Game
from contests.engine.line import Line, Status


def cannot_win(game: Game) -> set[int]:
    """The seats of a contest under way that cannot win, whatever cards come."""
    if game.eat_off_fields:
        return {line.seat for line in game.lines if line not in _still_in_eat_off(game)}
    placed = [line for line in game.lines if line.out is not Status.DISQUALIFIED]
    done = [line for line in placed if _done(game, line)]
    best = max((line.total for line in done), default=0)
    alive = [line for line in placed if line not in done or line.total == best]
    return {line.seat for line in game.lines if line not in alive}


def _done(game: Game, line: Line) -> bool:
    """Whether the eater's total is final. Until then an event could wipe it out or multiply it."""
    last = line.turns[game.food.minutes - 1 :]
    return bool(line.out) or any(turn.total is not None for turn in last)


def _still_in_eat_off(game: Game) -> list[Line]:
    """Those in this extra minute, less any whom a rival has already outeaten in it."""
    field, extra = game.eat_off_fields[-1], len(game.eat_off_fields)
    turns = {line: turn for line in field for turn in line.eat_off[extra - 1 :]}
    eaten = {line: turn.amount for line, turn in turns.items() if turn.amount is not None}
    return [line for line in field if line not in eaten or eaten[line] == max(eaten.values())]
