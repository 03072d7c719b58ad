"""Who stands where."""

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
    """By place and then seat, with the disqualified last.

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
