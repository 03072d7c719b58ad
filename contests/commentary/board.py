"""The leaderboard as it stood when a minute ended."""

from functools import cached_property

from charts.pieces.amount import Amount
from contests.engine.game import Game
from contests.engine.line import Line, Status
from contests.engine.places import rank

CONTENDERS = 4
"""Only eaters in this many top places get a remark for a bad minute."""


class Leaderboard:
    """Totals and places after a minute. Unlike `placings`, no later card can alter it."""

    def __init__(self, game: Game, minute: int) -> None:
        self.minute = minute
        gone = [line for line in game.lines if line.out and len(line.turns) <= minute]
        self.totals = {
            line: line.total_after(minute)
            for line in game.lines
            if line.out is not Status.DISQUALIFIED or line not in gone
        }
        self.order = sorted(self.totals, key=self.totals.__getitem__, reverse=True)
        self.eating = [line for line in self.order if line not in gone]
        self.top = max(self.totals.values(), default=0)
        self.leaders = [line for line in self.order if self.totals[line] == self.top]
        self.leader = self.leaders[0] if len(self.leaders) == 1 else None

    @cached_property
    def places(self) -> dict[Line, int]:
        return dict(zip(self.totals, rank(list(self.totals.values())), strict=True))

    def behind(self, line: Line) -> Amount:
        return self.top - self.totals[line]

    @property
    def gap(self) -> Amount:
        """The first eater's lead over the second."""
        return self.behind(self.order[1]) if len(self.order) > 1 else 0


def amounts(line: Line, minutes: int) -> list[Amount]:
    """What was eaten in each of the first few minutes."""
    return [turn.amount or 0 for turn in line.turns[:minutes]]
