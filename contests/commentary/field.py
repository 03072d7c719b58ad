"""Stories from behind the leader, to round out a quiet minute."""

from itertools import pairwise

from contests.commentary.board import Board
from contests.commentary.call import Call, Calls, Marks
from contests.commentary.race import TIGHT, projected
from contests.commentary.words import nth
from contests.engine.game import Game

BIG_MOVE = 2
"""Places gained or lost in a minute."""


class Field:
    def __init__(self, game: Game, marks: Marks, before: Board, now: Board) -> None:
        self.game, self.marks, self.before, self.now = game, marks, before, now
        self.pack = [line for line in now.eating if line not in now.leaders]

    def stories(self) -> Calls:
        """Each minute starts further round the list, so that no one kind wears thin."""
        minute = self.now.minute
        news = [self._climb, self._duel, self._best_pace, self._slide]
        start = minute % len(news)
        # These are nearly always true, so they take turns and come last.
        stock = [self._best_minute, self._tail, self._table][minute % 3]
        for angle in [*news[start:], *news[:start], stock]:
            yield from angle()

    def _climb(self) -> Calls:
        return self._move("climbs", 1)

    def _slide(self) -> Calls:
        return self._move("slides", -1)

    def _move(self, kind: str, upward: int) -> Calls:
        was, now = self.before.places, self.now.places
        moves = {line: upward * (was[line] - now[line]) for line in self.pack}
        if self.before.minute and max(moves.values(), default=0) >= BIG_MOVE:
            who = max(moves, key=moves.__getitem__)
            yield Call(kind, who=who, was=nth(was[who]), place=nth(now[who]))

    def _duel(self) -> Calls:
        totals, places = self.now.totals, self.now.places
        for who, rival in pairwise(self.pack):
            gap = totals[who] - totals[rival]
            if places[rival] == places[who] + 1 and gap < TIGHT * totals[who] / self.now.minute:
                yield Call("duel", who=who, next=rival, gap=gap, place=nth(places[who]))
                return

    def _best_pace(self) -> Calls:
        minute = self.now.minute
        due = []
        for line in self.pack:
            best, total = self.marks.bests[line.seat], self.now.totals[line]
            if best is not None and total <= best < (pace := projected(self.game, total, minute)):
                due.append(Call("best_pace", who=line, pace=pace, best=best))
        # Every other minute, since it is often the same eater.
        if due and minute > 2 and minute % 2:
            yield due[minute // 2 % len(due)]

    def _tail(self) -> Calls:
        who, totals = self.now.order[-1], self.now.totals
        if who in self.pack[1:] and totals[who] < totals[self.now.order[-2]]:
            yield Call("tail", who=who, total=totals[who])
        else:
            yield from self._table()

    def _best_minute(self) -> Calls:
        eaten = {line: line.turns[self.before.minute].amount or 0 for line in self.now.eating}
        who = max(eaten, key=eaten.__getitem__)
        yield Call("best_minute", who=who, amount=eaten[who])

    def _table(self) -> Calls:
        yield Call("table", total=sum(self.now.totals.values()))
