"""Puts each minute's remarks in order. A later card can only add to the end of the list."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import accumulate, islice
from operator import attrgetter

from contests.commentary import people, race, result, season
from contests.commentary.board import Leaderboard
from contests.commentary.briefing import NO_BRIEFING, Briefing
from contests.commentary.field import FieldRemarks
from contests.commentary.last_minute import LastMinute
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.turns import TurnRemarks
from contests.commentary.words import counted
from contests.engine.game import Game
from contests.engine.turn import Turn

FULL_MINUTE = 3
"""A minute with fewer remarks on the race than this is filled up with remarks on the field."""

_MINUTE = attrgetter("minute")


class MinuteRemarks:
    """Works out each minute separately, so the latest costs no more in a long contest."""

    def __init__(self, game: Game, marks: Marks, briefing: Briefing = NO_BRIEFING) -> None:
        self.game, self.marks, self.briefing = game, marks, briefing
        self._board = cache(partial(Leaderboard, game))

    @property
    def minutes(self) -> range:
        """The minutes that have remarks. The last one is announced before its first card."""
        game = self.game
        drawn = game.turns[-1].minute if game.turns else 1
        return range(1, max(drawn, game.waiting.turn.minute if game.waiting else 0) + 1)

    def drawn_by(self, minute: int) -> int:
        """How many cards have been drawn in this minute and those before."""
        ended = bisect_right(self.game.turns, minute, key=_MINUTE)
        return self._drawn[self.game.turns[ended - 1]] if ended else 0

    def remarks(self, minute: int) -> list[Remark]:
        game, last = self.game, self.game.food.minutes
        start = bisect_left(game.turns, minute, key=_MINUTE)
        turns = game.turns[start : bisect_right(game.turns, minute, key=_MINUTE)]
        marks = self.marks.at(self.drawn_by(minute))
        if minute > last:
            return list(result.extra_minute(game, marks, self.briefing, turns, minute - last))
        before = self._board(minute - 1)
        remarks = list(self._opening()) if minute == 1 else []
        if minute == last:
            remarks += LastMinute(game, self._marks_after, before).remarks(turns)
            said = 0
        else:
            background = list(self._background(minute))
            said = len(remarks) + len(background)
            said += self._add_turns(remarks, turns, before, background)
            if minute <= game.completed:
                remarks += background
        if minute <= game.completed:
            remarks += self._closing(marks, before, self._board(minute), said)
        return remarks

    @cached_property
    def _drawn(self) -> dict[Turn, int]:
        turns = self.game.turns
        return dict(zip(turns, accumulate(len(turn.draws) for turn in turns), strict=True))

    @cached_property
    def _notes(self) -> people.Notes:
        return people.Notes(self.game, self.briefing, self.marks.salt)

    def _marks_after(self, turn: Turn) -> Marks:
        return self.marks.at(self._drawn[turn])

    def _opening(self) -> Remarks:
        game, record, title = self.game, self.marks.at(0).record, self.briefing.title
        eaters, length = counted(len(game.lines), "eater"), counted(game.food.minutes, "minute")
        if title:
            yield Remark("welcome_final", eaters=eaters, length=length, title=title)
        else:
            yield Remark("welcome", eaters=eaters, length=length)
        if self.marks.counts:
            yield Remark("no_record") if record is None else Remark("record_to_beat", record=record)
        if game.turns:
            yield Remark("off")

    def _add_turns(
        self,
        remarks: list[Remark],
        turns: Sequence[Turn],
        before: Leaderboard,
        background: list[Remark],
    ) -> int:
        """Returns how many of the new remarks are on the race.

        The big screen shows only the newest line, so each piece of background is taken from its
        list for a turn that has nothing else. The first turn leaves the last line up for longer.
        """
        on_turns, count = TurnRemarks(self.game, before), 0
        for turn in turns:
            news = list(on_turns.remarks(turn, self._marks_after(turn)))
            if turn.total is not None and turn.amount is not None:
                news += (notes := self._notes.about(self.game.lines[turn.seat], turn.minute))
                count -= len(notes)
                if background and not news and turn is not turns[0]:
                    remarks.append(background.pop(0))
            remarks += news
            count += len(news)
        return count

    def _closing(self, marks: Marks, before: Leaderboard, now: Leaderboard, said: int) -> Remarks:
        game = self.game
        if now.minute == game.food.minutes or not now.eating:
            if now.minute < game.food.minutes:
                yield Remark("deserted")
            yield from result.time_up(game, marks, self.briefing)
            return
        pace = race.record_pace(game, marks, before, now)
        news = [race.lead(game, before, now), *([pace] if pace else [])]
        stakes = list(self._stakes(now))
        room = max(FULL_MINUTE - said - len(news) - len(stakes), 0)
        yield from islice(FieldRemarks(game, marks, before, now).remarks(), room)
        yield from news
        yield from stakes

    def _background(self, minute: int) -> Remarks:
        """What is true whenever in the minute it is said."""
        briefing = self.briefing
        if minute % 2 == 0:
            yield Remark("dish")
        if minute == 1:
            yield from season.billing(briefing)
            yield from season.coming_in(briefing.eaters, "eaters", is_final=bool(briefing.title))
            yield from season.farewell(briefing)
        if minute == 3:
            yield from season.coming_in(briefing.stables, "stables")

    def _stakes(self, now: Leaderboard) -> Remarks:
        briefing, left = self.briefing, self.game.food.minutes - now.minute
        if now.minute == max(self.game.food.minutes // 2 - 1, 1):
            yield from people.rivalry(self.game, briefing, now)
        if left == 3 and now.minute > 3:
            yield from season.as_it_stands(briefing.stables, "stables", now)
        if left == 1:
            yield from season.as_it_stands(briefing.eaters, "eaters", now)
        if left in {1, 4}:
            yield from season.title_race(briefing, now, left)
