"""What the templates show for one moment of a locked contest."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from charts.names import surnames
from contests import briefings, odds_history
from contests.commentary import announcer
from contests.engine.game import Game
from contests.engine.turn import Purpose
from contests.models import Contest
from contests.table import graphs
from contests.table.chances import Chance, chance_rows, needs, result_rows
from contests.table.finish import Finish, finish
from contests.table.long_table import LongTable
from contests.table.score_sheet import ScoreSheet
from contests.table.turn_display import TurnDisplay

_COMMENTS = 9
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
    def odds(self) -> dict[int, list[float]]:
        return odds_history.odds_so_far(self.contest, self.game)

    @cached_property
    def names(self) -> list[str]:
        return surnames([line.name for line in self.game.lines])

    @property
    def stables(self) -> list[str]:
        return [entry.stable for entry in self.contest.field]

    @cached_property
    def marks(self) -> announcer.Marks:
        return briefings.marks_of(self.contest)

    @cached_property
    def comments(self) -> list[announcer.Comment]:
        return self._newest_first(_COMMENTS)

    def transcript(self) -> list[announcer.Comment]:
        """The whole commentary so far, oldest first."""
        return self._newest_first()[::-1]

    def _newest_first(self, limit: int | None = None) -> list[announcer.Comment]:
        return announcer.comments(self.game, self.marks, briefings.briefing_of(self.contest), limit)

    def summary(self) -> str:
        return announcer.minute_summary(self.game)

    def recap(self) -> list[str]:
        lines = announcer.recap(self.game, self.marks, self.contest.name).splitlines()
        if self.finish and self.finish.title_won:
            lines.append(f"{self.finish.title_won}: {self.finish.winners}.")
        return lines

    def chances(self) -> list[Chance]:
        if self.game.finished:
            return result_rows(self.game, self.stables)
        return chance_rows(self.game, self.odds[max(self.odds)], self.names, self.stables)

    @cached_property
    def long_table(self) -> LongTable:
        return LongTable(self.contest, self.game, self.names)

    def race(self) -> SafeString:
        return graphs.race(self.game, self.names)

    def chances_over_time(self) -> SafeString:
        return graphs.chances_over_time(self.game, self.names, self.odds)

    def needed_to_lead(self) -> str:
        """In the last minute, a sentence saying what the next eater needs to take the lead."""
        line = self.game.waiting and self.game.lines[self.game.waiting.turn.seat]
        return f"{line.name} {need}." if line and (need := needs(self.game, line)) else ""

    @cached_property
    def display(self) -> TurnDisplay | None:
        if not self.game.turns:
            return None
        turn = self.game.turns[-1]
        return TurnDisplay(self.game, turn, self.contest.field[turn.seat])

    @cached_property
    def sheet(self) -> ScoreSheet:
        return ScoreSheet(self.game, self.contest.get_absolute_url(), self.stables)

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
        return f"Minute {self.minute} of {minutes}" if self.minute else f"{minutes} minutes"

    def pips(self) -> list[str]:
        """A CSS class for each minute's dot on the clock."""
        done = self.game.completed
        return [
            "done" if minute <= done else "now" if minute == self.minute else ""
            for minute in range(1, self.contest.minutes + 1)
        ]

    def next_stable(self) -> str:
        waiting = self.game.waiting
        return self.contest.field[waiting.turn.seat].stable if waiting and self.game.turns else ""

    def next_up(self) -> str:
        if not (waiting := self.game.waiting):
            return ""
        return f"{_NEXT_CARD[waiting.purpose]} for {self.game.lines[waiting.turn.seat].name}"
