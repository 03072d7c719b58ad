"""Remarks on the last minute, when eaters finish one by one and each has a total to beat."""

from collections.abc import Callable, Sequence

from charts.pieces.amount import Amount
from contests.commentary.board import CONTENDERS, Leaderboard, amounts
from contests.commentary.events import event_remarks
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.tone import is_impressive
from contests.commentary.words import counted
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.turn import Turn

REACH = 1.2
"""A gap is worth a mention up to this multiple of the chaser's best minute."""


class LastMinute:
    def __init__(self, game: Game, marks: Callable[[Turn], Marks], before: Leaderboard) -> None:
        self.game, self.marks, self.before = game, marks, before
        self.queue = [line for line in game.lines if line in before.eating]
        self.holder = next((line for line in before.order if line not in before.eating), None)
        """Whoever has the best total that can no longer change."""
        self.best_push = 0

    def remarks(self, turns: Sequence[Turn]) -> Remarks:
        yield Remark("last_minute")
        yield from self._up_next()
        for turn in turns:
            yield from event_remarks(self.game, turn)
            if turn.total is None:
                return
            line = self.queue.pop(0)
            if line.out:
                yield Remark("ruled_out", who=line, total=line.total)
            else:
                yield from self._push(line, turn)
                if turn.adjustment:
                    kind = "ruled_up" if turn.adjustment > 0 else "ruled_down"
                    yield Remark(kind, who=line, by=abs(turn.adjustment), total=line.total)
                yield from self._finish(line, self.marks(turn).record)
            yield from self._up_next()

    def _push(self, line: Line, turn: Turn) -> Remarks:
        gain, holder = push_gain(turn), self.holder
        decides = holder and line.total - gain <= holder.total < line.total
        if holder and decides and self._in_front(holder) and not turn.adjustment:
            yield Remark("push_passes", who=line, gain=gain, holder=holder)
        elif gain > self.best_push and gain * 5 >= (turn.amount or 0):
            is_big = is_impressive(self.game, self.before, line, (turn.amount or 0) + turn.pushed)
            yield Remark("push" if is_big else "small_push", who=line, gain=gain)
        self.best_push = max(self.best_push, gain)

    def _finish(self, line: Line, record: Amount | None) -> Remarks:
        holder, total = self.holder, line.total
        if not holder or total > holder.total:
            self.holder = line
            if self.queue and record is not None and total > record:
                yield Remark("posts_record", who=line, total=total, record=record)
            elif self.queue and self._in_front(line):
                yield Remark(
                    "target", who=line, total=total, left=counted(len(self.queue), "eater")
                )
        elif not self._in_front(holder):
            return  # Someone still to eat has already reached that total.
        elif total == holder.total:
            yield Remark("matches", who=line, total=total, holder=holder)
        elif self._chases(line, holder) or self.before.places[line] <= CONTENDERS:
            yield Remark("short", who=line, total=total, gap=holder.total - total, holder=holder)

    def _up_next(self) -> Remarks:
        if not self.queue:
            return
        who, holder = self.queue[0], self.holder
        if holder and self._chases(who, holder):
            kind = "chases" if len(self.queue) > 1 else "last_chance"
            yield Remark(kind, who=who, gap=holder.total - self.before.totals[who], holder=holder)
        elif who is self.before.leader and (not holder or holder.total < self.before.top):
            yield Remark("leader_up", who=who, total=self.before.top)

    def _in_front(self, holder: Line) -> bool:
        """Whether the holder's total is above that of everyone still to eat."""
        return all(self.before.totals[line] < holder.total for line in self.queue)

    def _chases(self, line: Line, holder: Line) -> bool:
        gap = holder.total - self.before.totals[line]
        within_reach = 0 < gap <= REACH * max(amounts(line, self.before.minute))
        return within_reach and self._in_front(holder)


def push_gain(turn: Turn) -> Amount:
    moved = (turn.amount or 0) - turn.replaced.amount if turn.replaced else 0
    return turn.pushed + moved
