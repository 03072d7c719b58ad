"""Remarks on single turns, in every minute but the last."""

from contests.commentary.board import CONTENDERS, Leaderboard, amounts
from contests.commentary.events import event_remarks
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.tone import is_impressive, is_poor
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.turn import Turn

SURGE, SLUMP = 1.5, 0.55
"""The multiples of an eater's average so far at which a minute is unusually good or bad."""
MOST_REMARKS = 2

_GOOD_MINUTES = {"biggest", "surge", "improves"}


class TurnRemarks:
    """One minute's: every event and passed record, and the first `MOST_REMARKS` other remarks."""

    def __init__(self, game: Game, before: Leaderboard) -> None:
        self.game, self.before = game, before
        self._told: set[str] = set()
        self._biggest = max(max(amounts(line, before.minute), default=0) for line in game.lines)

    def remarks(self, turn: Turn, marks: Marks) -> Remarks:
        yield from event_remarks(self.game, turn)
        if turn.total is None or turn.amount is None:
            return
        line = self.game.lines[turn.seat]
        is_biggest, self._biggest = turn.amount > self._biggest, max(turn.amount, self._biggest)
        was, best = self.before.totals[line], marks.bests[turn.seat]
        if marks.record is not None and was <= marks.record < turn.total:
            yield Remark("past_record", who=line, total=turn.total, record=marks.record)
            return
        if best is not None and was <= best < turn.total:
            remark: Remark | None = Remark("past_best", who=line, total=turn.total, best=best)
        else:
            remark = self._unusual_amount(line, turn, is_biggest=is_biggest)
        if remark and len(self._told) < MOST_REMARKS:
            topic = "good" if remark.kind in _GOOD_MINUTES else remark.kind
            if topic not in self._told:
                self._told.add(topic)
                yield remark

    def _unusual_amount(self, line: Line, turn: Turn, *, is_biggest: bool) -> Remark | None:
        if turn.minute < 2:
            return None
        before = self.before
        amount, earlier = turn.amount or 0, amounts(line, before.minute)
        if amount and line.turns[before.minute - 1].paces and not earlier[-1]:
            return Remark("resumes", who=line, amount=amount)
        if is_biggest and is_impressive(self.game, before, line, amount):
            return Remark("biggest", who=line, amount=amount)
        if len(earlier) < 2:
            return None  # One minute makes no average.
        usual = sum(earlier) // len(earlier)
        if amount > max(earlier) and amount >= SURGE * usual:
            kind = "surge" if is_impressive(self.game, before, line, amount) else "improves"
            return Remark(kind, who=line, amount=amount, usual=usual)
        # An event has told its own story of a slow minute.
        slumps = amount < min(earlier) and amount <= SLUMP * usual and not turn.drawn_events
        if slumps and before.places[line] <= CONTENDERS and is_poor(before, amount):
            return Remark("slump", who=line, amount=amount, usual=usual)
        return None
