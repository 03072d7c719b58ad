"""The rulebook's score sheet. Every line adds up: the last CUM, plus PUSH and ADJ, is the TOTAL."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from charts.pieces.amount import Amount, format_amount, format_signed
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.turn import Turn


class Kind(StrEnum):
    MINUTE = "minute"
    CUM = "cum"
    PUSH = "push"
    ADJ = "adj"
    TOTAL = "total"
    EAT_OFF = "eat-off"


@dataclass(frozen=True, slots=True)
class Column:
    kind: Kind
    label: str
    minute: int = 0


class CellText(NamedTuple):
    """The text of one cell, the same on the screen and on paper."""

    figure: str = ""
    struck: str = ""
    """The last minute's first amount, if the push replaced it."""
    event: bool = False


def usual_columns(last: int) -> list[Column]:
    """For a contest of that many minutes, with no eat-off."""
    heads = [Column(Kind.MINUTE, "1", 1)]
    for minute in range(2, last + 1):
        heads += [Column(Kind.MINUTE, str(minute), minute), Column(Kind.CUM, "CUM", minute)]
    return heads + [Column(kind, kind.upper()) for kind in (Kind.PUSH, Kind.ADJ, Kind.TOTAL)]


def columns(game: Game) -> list[Column]:
    last = game.food.minutes
    heads = usual_columns(last)
    extra = max(len(line.eat_off) for line in game.lines)
    return heads + [Column(Kind.EAT_OFF, f"EAT-OFF {n}", last + n) for n in range(1, extra + 1)]


def figures(
    game: Game, line: Line, heads: list[Column]
) -> Iterator[tuple[Amount | None, Turn | None]]:
    """For each column, the figure if there is one yet, and the turn that it came from."""
    turns = {turn.minute: turn for turn in (*line.turns, *line.eat_off) if turn.draws}
    last = turns.get(game.food.minutes)
    adjusted = [turn for turn in line.turns if turn.adjustment]
    eaten = 0
    for head in heads:
        turn = turns.get(head.minute)
        amount = turn.amount if turn else None
        match head.kind:
            case Kind.MINUTE | Kind.EAT_OFF:
                eaten += amount or 0
                yield amount, turn
            case Kind.CUM:
                carried = line.out and head.minute <= game.completed
                yield eaten if amount is not None or carried else None, None
            case Kind.PUSH:
                yield (last.pushed, last) if last and last.push else (None, None)
            case Kind.ADJ if adjusted:
                yield sum(turn.adjustment for turn in adjusted), adjusted[-1]
            case Kind.ADJ:
                yield None, None
            case Kind.TOTAL:
                yield line.total, None


def cell_text(head: Column, amount: Amount | None, turn: Turn | None) -> CellText:
    """The text of one cell, from its figure and its turn."""
    if turn and head.kind in {Kind.PUSH, Kind.ADJ}:
        return CellText(format_signed(amount) if amount else "–")
    figure = "" if amount is None else format_amount(amount)
    if not turn:
        return CellText(figure)
    first = turn.replaced
    struck = format_amount(first.amount) if first and first.amount != amount else ""
    return CellText(figure, struck, bool(turn.drawn_events))
