"""Everything said in one minute. A later card can only add to the end of it."""

from bisect import bisect_left, bisect_right
from functools import cache, partial
from itertools import islice
from operator import attrgetter

from contests.commentary import race, result
from contests.commentary.board import Board
from contests.commentary.call import Call, Calls, Marks
from contests.commentary.chase import Chase
from contests.commentary.field import Field
from contests.commentary.turns import during
from contests.commentary.words import counted
from contests.engine.game import Game

FULL_MINUTE = 3
"""Lines. A minute with fewer is rounded out from the field."""

_MINUTE = attrgetter("minute")


class RunningOrder:
    """Minutes are worked out apart, so the latest few cost no more in a long contest."""

    def __init__(self, game: Game, marks: Marks) -> None:
        self.game, self.marks = game, marks
        self._board = cache(partial(Board, game))

    @property
    def minutes(self) -> range:
        """Those with anything to say. The last minute is announced before its first card."""
        game = self.game
        drawn = game.turns[-1].minute if game.turns else 1
        return range(1, max(drawn, game.waiting.turn.minute if game.waiting else 0) + 1)

    def calls(self, minute: int) -> list[Call]:
        game, marks, last = self.game, self.marks, self.game.food.minutes
        start = bisect_left(game.turns, minute, key=_MINUTE)
        turns = game.turns[start : bisect_right(game.turns, minute, key=_MINUTE)]
        if minute > last:
            return list(result.extra_minute(game, marks, turns, minute - last))
        before = self._board(minute - 1)
        calls = list(self._opening()) if minute == 1 else []
        calls += (
            Chase(game, marks, before).calls(turns)
            if minute == last
            else during(game, marks, turns, before)
        )
        if minute <= game.completed:
            calls += self._closing(before, self._board(minute), len(calls))
        return calls

    def _opening(self) -> Calls:
        game, record = self.game, self.marks.record
        eaters, length = counted(len(game.lines), "eater"), counted(game.food.minutes, "minute")
        yield Call("welcome", eaters=eaters, length=length)
        yield Call("no_record") if record is None else Call("record_to_beat", record=record)
        if game.turns:
            yield Call("off")

    def _closing(self, before: Board, now: Board, said: int) -> Calls:
        game, marks = self.game, self.marks
        if now.minute == game.food.minutes or not now.eating:
            if now.minute < game.food.minutes:
                yield Call("deserted")
            yield from result.bell(game, marks)
            return
        pace = race.record_pace(game, marks, before, now)
        news = [race.lead(game, before, now), *([pace] if pace else [])]
        room = max(FULL_MINUTE - said - len(news), 0)
        yield from islice(Field(game, marks, before, now).stories(), room)
        yield from news
