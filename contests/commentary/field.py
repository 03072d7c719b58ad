"""Remarks on the eaters behind the leader, to fill a quiet minute."""

from itertools import pairwise

from contests.commentary.board import Leaderboard
from contests.commentary.race import TIGHT, projected
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.tone import is_impressive
from contests.commentary.words import nth
from contests.engine.game import Game

BIG_MOVE = 2
"""Places gained or lost in a minute."""


class FieldRemarks:
    def __init__(self, game: Game, marks: Marks, before: Leaderboard, now: Leaderboard) -> None:
        self.game, self.marks, self.before, self.now = game, marks, before, now
        self.trailing = [line for line in now.eating if line not in now.leaders]

    def remarks(self) -> Remarks:
        """Yield the remarks that apply. The order rotates each minute, so that the kinds vary."""
        minute = self.now.minute
        news = [self._climb, self._duel, self._best_pace, self._slide]
        start = minute % len(news)
        # These are nearly always true, so they take turns and come last.
        filler = [self._best_minute, self._last_place, self._field_total][minute % 3]
        for topic in [*news[start:], *news[:start], filler]:
            yield from topic()

    def _climb(self) -> Remarks:
        return self._move("climbs", 1)

    def _slide(self) -> Remarks:
        return self._move("slides", -1)

    def _move(self, kind: str, upward: int) -> Remarks:
        was, now = self.before.places, self.now.places
        moves = {line: upward * (was[line] - now[line]) for line in self.trailing}
        if self.before.minute and max(moves.values(), default=0) >= BIG_MOVE:
            who = max(moves, key=moves.__getitem__)
            yield Remark(kind, who=who, was=nth(was[who]), place=nth(now[who]))

    def _duel(self) -> Remarks:
        totals, places = self.now.totals, self.now.places
        for who, rival in pairwise(self.trailing):
            gap = totals[who] - totals[rival]
            if places[rival] == places[who] + 1 and gap < TIGHT * totals[who] / self.now.minute:
                yield Remark("duel", who=who, next=rival, gap=gap, place=nth(places[who]))
                return

    def _best_pace(self) -> Remarks:
        minute = self.now.minute
        due = []
        for line in self.trailing:
            best, total = self.marks.bests[line.seat], self.now.totals[line]
            if best is not None and total <= best < (pace := projected(self.game, total, minute)):
                due.append(Remark("best_pace", who=line, pace=pace, best=best))
        # Every other minute, since it is often the same eater.
        if due and minute > 2 and minute % 2:
            yield due[minute // 2 % len(due)]

    def _last_place(self) -> Remarks:
        who, totals = self.now.order[-1], self.now.totals
        if who in self.trailing[1:] and totals[who] < totals[self.now.order[-2]]:
            yield Remark("tail", who=who, total=totals[who])
        else:
            yield from self._field_total()

    def _best_minute(self) -> Remarks:
        eaten = {line: line.turns[self.before.minute].amount or 0 for line in self.now.eating}
        who = max(eaten, key=eaten.__getitem__)
        if self.before.minute and is_impressive(self.game, self.before, who, eaten[who]):
            yield Remark("best_minute", who=who, amount=eaten[who])
        else:
            yield from self._field_total()

    def _field_total(self) -> Remarks:
        yield Remark("table", total=sum(self.now.totals.values()))
