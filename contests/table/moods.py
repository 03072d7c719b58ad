"""How it is going for each eater, as their face shows it. The names are those of `MOODS`."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from charts.pieces.amount import Amount
from charts.pieces.event import Effect, Event
from charts.pieces.food import FoodChart
from charts.pieces.rating import Rating
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.turn import Turn
from roster.faces.drawing import RESTING

_FLYING, _LABOURING = 0.72, 0.28
"""The share of an eater's own cells that a minute's amount has to beat."""
_PODIUM = 3


def mood(game: Game, line: Line, place: int | None) -> str:
    if line.out:
        return "out"
    if game.finished:
        return "won" if place == 1 else "flying" if place and place <= _PODIUM else "labouring"
    begun = [turn for turn in (*line.turns, *line.eat_off) if turn.draws]
    if not begun or is_watching(game, line):
        return RESTING
    turn = begun[-1]
    if turn.drawn_events:
        return "flying" if luck(turn.drawn_events[-1].event) > 0 else "hit"
    if turn.amount is None:
        return "eating" if turn.mod else "hit"
    share = _share_beaten(game, line, turn)
    return "flying" if share >= _FLYING else "labouring" if share <= _LABOURING else "steady"


def is_watching(game: Game, line: Line) -> bool:
    """Whether an eat-off is going on without this eater."""
    return bool(game.eat_off_fields) and not game.finished and line not in game.eat_off_fields[-1]


def luck(event: Event) -> int:
    """Above zero if the event helps its eater's total, and below if it harms it."""
    return event.amount - 100 * (event.effect is Effect.PACE)


def _share_beaten(game: Game, line: Line, turn: Turn) -> float:
    """Judged by the eater's own columns, so that the weakest can have a fine minute too."""
    eaten = (turn.amount or 0) + turn.pushed
    cells = _own_cells(game.food, line.rating)
    return (bisect_left(cells, eaten) + bisect_right(cells, eaten)) / (2 * len(cells))


@lru_cache(maxsize=2048)
def _own_cells(food: FoodChart, rating: Rating) -> list[Amount]:
    return sorted(cell for row in food.cells for cell in row[rating.best : rating.worst + 1])
