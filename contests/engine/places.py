"""Ranks the eaters in a contest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from charts.pieces.amount import Amount
from contests.engine.game import Game
from contests.engine.line import Line, Status


@dataclass(frozen=True)
class Placing:
    line: Line
    place: int | None
    total: Amount


def rank(scores: Sequence[Any]) -> list[int]:
    """The place of each score, highest first. Equal scores share one: 1, 1, 3."""
    first: dict[Any, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        first.setdefault(score, place)
    return [first[score] for score in scores]


def placings(game: Game, minute: int | None = None) -> list[Placing]:
    """Every eater's placing, by place and then seat, with the disqualified last.

    Only completed minutes count, or the first seat would seem to lead at the start of each one.
    """
    minute = game.completed if minute is None else minute
    winners = game.eat_off_winners if minute == game.food.minutes else []
    placed = [line for line in game.lines if not _disqualified(game, line, minute)]
    places = rank([(line.total_after(minute), line in winners) for line in placed])
    place_of = dict(zip(placed, places, strict=True))
    ordered = sorted(game.lines, key=lambda line: place_of.get(line, len(game.lines) + 1))
    return [Placing(line, place_of.get(line), line.total_after(minute)) for line in ordered]


def _disqualified(game: Game, line: Line, minute: int) -> bool:
    at_present = minute == game.completed
    return line.out is Status.DISQUALIFIED and (at_present or len(line.turns) <= minute)


def leaders(game: Game, minute: int | None = None) -> list[Line]:
    return [placing.line for placing in placings(game, minute) if placing.place == 1]


def needed_to_lead(game: Game, line: Line) -> Amount:
    """What an eater with some of the last minute still to come needs to pass everyone's total."""
    minutes = game.food.minutes
    done = len(line.turns) == minutes and line.turns[-1].total is not None
    if game.completed != minutes - 1 or line.out or done:
        return 0
    rivals = (o.total for o in game.lines if o is not line and o.out is not Status.DISQUALIFIED)
    return max(max(rivals, default=-1) + 1 - line.total, 0)
