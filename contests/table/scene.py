"""One moment of a locked contest."""

from dataclasses import dataclass
from functools import cached_property

from contests.engine.game import Game
from contests.engine.turn import Purpose
from contests.models import Contest
from contests.table.felt import Felt
from contests.table.finish import Finish, finish
from contests.table.score_sheet import ScoreSheet

_NEXT_CARD = {
    Purpose.MOD: "MOD card",
    Purpose.EAT: "EAT card",
    Purpose.EVENT: "Event card",
    Purpose.PUSH: "Push card",
    Purpose.HUNDREDTHS: "Hundredths",
}


@dataclass
class Scene:
    contest: Contest
    game: Game

    @cached_property
    def felt(self) -> Felt | None:
        if not self.game.turns:
            return None
        turn = self.game.turns[-1]
        return Felt(self.game, turn, self.contest.field[turn.seat])

    @cached_property
    def sheet(self) -> ScoreSheet:
        return ScoreSheet(self.game)

    @cached_property
    def finish(self) -> Finish | None:
        return finish(self.contest, self.game) if self.game.finished else None

    @property
    def minute(self) -> int:
        return self.game.turns[-1].minute if self.game.turns else 0

    def clock(self) -> str:
        minutes = self.contest.minutes
        if self.game.finished:
            return "Time!"
        if self.minute > minutes:
            return f"Eat-off, minute {self.minute - minutes}"
        return f"Minute {self.minute} of {minutes}" if self.minute else f"{minutes} minutes to eat"

    def pips(self) -> list[str]:
        done = self.game.completed
        return [
            "done" if minute <= done else "now" if minute == self.minute else ""
            for minute in range(1, self.contest.minutes + 1)
        ]

    def next_up(self) -> str:
        if not (waiting := self.game.waiting):
            return ""
        return f"{_NEXT_CARD[waiting.purpose]} for {self.game.lines[waiting.turn.seat].name}"
