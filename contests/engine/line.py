"""One eater's line on the score sheet, and the effects in force on them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from charts.pieces.amount import Amount
from charts.pieces.event import Effect, Event
from charts.pieces.rating import Rating
from contests.engine.turn import Turn

Amounts = TypeVar("Amounts", int, NDArray[np.int64], NDArray[np.float64])


class Status(StrEnum):
    FINISHED = "finished"
    WITHDREW = "withdrew"
    DISQUALIFIED = "disqualified"


def paced(amount: Amounts, paces: Iterable[int | Amounts]) -> Amounts:
    """The amount after each `pace` effect in the order drawn, rounding down every time."""
    for percent in paces:
        amount = amount * percent // 100
    return amount


@dataclass(eq=False, slots=True)
class Line:
    seat: int
    name: str
    rating: Rating
    total: Amount = 0
    out: Status | None = None
    turns: list[Turn] = field(default_factory=list)
    eat_off: list[Turn] = field(default_factory=list)
    effects: list[tuple[int, Event]] = field(default_factory=list)
    """Each `grades` or `pace` event, paired with the minute in which it was drawn."""

    @property
    def status(self) -> Status:
        return self.out or Status.FINISHED

    def in_force(self, minute: int) -> tuple[int, tuple[int, ...]]:
        """The columns gained, and the `pace` percentages, in this minute."""
        events = [e for start, e in self.effects if not e.minutes or minute < start + e.minutes]
        return (
            sum(event.amount for event in events if event.effect is Effect.GRADES),
            tuple(event.amount for event in events if event.effect is Effect.PACE),
        )

    def apply_event(self, event: Event, turn: Turn) -> None:
        if event.effect in {Effect.GRADES, Effect.PACE}:
            self.effects.append((turn.minute, event))
        elif event.effect is Effect.DISQUALIFY:
            self.out = Status.DISQUALIFIED
        elif event.effect is Effect.WITHDRAW and turn.push is None:
            # Ruling: after the push there is nothing left to withdraw from.
            self.out = Status.WITHDREW
        turn.adjustment = event.adjustment(self.total)
        self.total += turn.adjustment

    def total_after(self, minute: int) -> Amount:
        """The total when that minute ended, for a minute that this eater is done with."""
        turns = self.turns[:minute]
        return (turns[-1].total or 0) if turns else 0
