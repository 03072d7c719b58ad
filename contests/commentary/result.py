"""The bell, any eat-off, and the result."""

from collections.abc import Sequence

from contests.commentary.board import Board
from contests.commentary.call import Call, Calls, Marks
from contests.commentary.race import TIGHT
from contests.commentary.words import nth
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.places import leaders, placings
from contests.engine.turn import Turn

PODIUM = 3
NEAR_MISS = 0.97
"""A share of the record."""


def bell(game: Game, marks: Marks) -> Calls:
    if game.eat_off_fields:
        level = game.eat_off_fields[0]
        yield Call("eat_off", who=level, total=level[0].total)
    else:
        yield from ceremony(game, marks)


def extra_minute(game: Game, marks: Marks, turns: Sequence[Turn], extra: int) -> Calls:
    eaten = [turn for turn in turns if turn.amount is not None]
    for turn in eaten:
        yield Call("extra_turn", who=game.lines[turn.seat], amount=turn.amount or 0)
    if game.finished and game.turns[-1] in eaten:
        yield from ceremony(game, marks)
    elif extra < len(game.eat_off_fields):
        yield Call("still_level", who=game.eat_off_fields[extra])


def ceremony(game: Game, marks: Marks) -> Calls:
    """From the lesser prizes up, so that the winner and the record are left on top."""
    yield from personal_bests(game, marks)
    for place, lines in reversed(podium(game).items()):
        if place > 1:
            kind = "placed" if len(lines) == 1 else "placed_level"
            yield Call(kind, who=lines, place=nth(place), total=lines[0].total)
    yield verdict(game)
    yield from record(game, marks)


def podium(game: Game) -> dict[int, list[Line]]:
    steps: dict[int, list[Line]] = {}
    for placing in placings(game):
        if placing.place and placing.place <= PODIUM:
            steps.setdefault(placing.place, []).append(placing.line)
    return steps


def verdict(game: Game) -> Call:
    winners, board = leaders(game), Board(game, game.food.minutes)
    if not winners:
        return Call("no_winner")
    if len(winners) > 1:
        return Call("shared", who=winners, total=board.top)
    (who,) = winners
    if game.eat_off_winners:
        return Call("wins_eat_off", who=who, total=board.top)
    if len(board.order) == 1:
        return Call("wins_alone", who=who, total=board.top)
    close = board.gap < TIGHT * board.top / game.food.minutes
    kind = "wins_idle" if who.out else "wins_narrowly" if close else "wins"
    return Call(kind, who=who, total=board.top, gap=board.gap)


def record(game: Game, marks: Marks) -> Calls:
    board = Board(game, game.food.minutes)
    if marks.record is None or not board.leaders:
        return
    if board.top >= marks.record:
        kind = "record" if board.top > marks.record else "record_equalled"
        yield Call(kind, who=board.leaders, total=board.top, record=marks.record)
    elif board.top >= NEAR_MISS * marks.record:
        yield Call("record_missed", gap=marks.record - board.top, record=marks.record)


def personal_bests(game: Game, marks: Marks) -> Calls:
    board = Board(game, game.food.minutes)
    beaten = {
        line: best
        for line in board.order
        if (best := marks.bests[line.seat]) is not None and line.total > best
    }
    if len(beaten) > 1:
        yield Call("bests", who=list(beaten))
    else:
        for line, best in beaten.items():
            yield Call("best", who=line, total=line.total, best=best)
