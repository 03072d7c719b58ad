"""Puts each minute's remarks in order. A later card can only add to the end of the list."""

from bisect import bisect_left, bisect_right
from functools import cache, partial
from itertools import islice
from operator import attrgetter

from contests.commentary import race, result
from contests.commentary.board import Leaderboard
from contests.commentary.field import FieldRemarks
from contests.commentary.last_minute import LastMinute
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.turns import turn_remarks
from contests.commentary.words import counted
from contests.engine.game import Game

FULL_MINUTE = 3
"""A minute with fewer remarks than this is filled up with remarks on the field."""

_MINUTE = attrgetter("minute")


class MinuteRemarks:
    """Works out each minute separately, so the latest few cost no more in a long contest."""

    def __init__(self, game: Game, marks: Marks) -> None:
        self.game, self.marks = game, marks
        self._board = cache(partial(Leaderboard, game))

    @property
    def minutes(self) -> range:
        """The minutes that have remarks. The last one is announced before its first card."""
        game = self.game
        drawn = game.turns[-1].minute if game.turns else 1
        return range(1, max(drawn, game.waiting.turn.minute if game.waiting else 0) + 1)

    def remarks(self, minute: int) -> list[Remark]:
        game, marks, last = self.game, self.marks, self.game.food.minutes
        start = bisect_left(game.turns, minute, key=_MINUTE)
        turns = game.turns[start : bisect_right(game.turns, minute, key=_MINUTE)]
        if minute > last:
            return list(result.extra_minute(game, marks, turns, minute - last))
        before = self._board(minute - 1)
        remarks = list(self._opening()) if minute == 1 else []
        remarks += (
            LastMinute(game, marks, before).remarks(turns)
            if minute == last
            else turn_remarks(game, marks, turns, before)
        )
        if minute <= game.completed:
            remarks += self._closing(before, self._board(minute), len(remarks))
        return remarks

    def _opening(self) -> Remarks:
        game, record = self.game, self.marks.record
        eaters, length = counted(len(game.lines), "eater"), counted(game.food.minutes, "minute")
        yield Remark("welcome", eaters=eaters, length=length)
        if self.marks.counts:
            yield Remark("no_record") if record is None else Remark("record_to_beat", record=record)
        if game.turns:
            yield Remark("off")

    def _closing(self, before: Leaderboard, now: Leaderboard, said: int) -> Remarks:
        game, marks = self.game, self.marks
        if now.minute == game.food.minutes or not now.eating:
            if now.minute < game.food.minutes:
                yield Remark("deserted")
            yield from result.time_up(game, marks)
            return
        pace = race.record_pace(game, marks, before, now)
        news = [race.lead(game, before, now), *([pace] if pace else [])]
        room = max(FULL_MINUTE - said - len(news), 0)
        yield from islice(FieldRemarks(game, marks, before, now).remarks(), room)
        yield from news
