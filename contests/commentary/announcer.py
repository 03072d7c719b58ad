"""The commentary, the screen reader's summary and the recap."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from charts.names import surnames, tidy, without_nickname
from contests.commentary import reports
from contests.commentary.briefing import NO_BRIEFING, Briefing
from contests.commentary.minutes import MinuteRemarks
from contests.commentary.phrasing import Phrasing
from contests.commentary.remark import Marks, Remark
from contests.commentary.script import SCRIPT
from contests.commentary.words import counted
from contests.engine.game import Game
from contests.engine.setup import Setup

__all__ = ["Comment", "Marks", "comments", "minute_summary", "recap"]


@dataclass(frozen=True)
class Comment:
    key: str
    """Unique in the contest, and safe as an HTML id."""
    minute: int
    """From 1. An eat-off's minutes count on from the last, as its turns do."""
    text: str
    tone: str
    """One of "event", "big" and ""."""


def comments(
    game: Game, marks: Marks, briefing: Briefing = NO_BRIEFING, limit: int | None = None
) -> list[Comment]:
    """The commentary so far, newest first. No later card changes or removes a comment."""
    order = MinuteRemarks(game, marks, briefing)
    phrasing = Phrasing(game, surnames([line.name for line in game.lines]), marks.salt, briefing)
    speaker = _Speaker(order, phrasing, tuple(game.cards))
    return list(islice(reversed(speaker.through(order.minutes[-1]).comments), limit))


class _Said(NamedTuple):
    comments: tuple[Comment, ...]
    """The oldest first."""
    heard: Counter[str]


@dataclass(frozen=True)
class _Speaker:
    order: MinuteRemarks
    phrasing: Phrasing
    cards: tuple[int, ...]

    def through(self, minute: int) -> _Said:
        """All that is said up to the end of a minute, or so far in it."""
        comments, earlier = self._before(minute)
        heard = earlier.copy()
        for number, remark in enumerate(self.order.remarks(minute), 1):
            if text := self.phrasing.say(remark, heard):
                key = f"said-{minute}-{number}"
                comments += (Comment(key, minute, text, SCRIPT[remark.kind].tone),)
        return _Said(comments, heard)

    def _before(self, minute: int) -> _Said:
        """A wording depends on all those before it, so the minutes that are over are kept."""
        if minute == 1:
            return _Said((), Counter())
        order = self.order
        kept = _kept(order.marks, self.cards[: order.drawn_by(minute - 1)], minute)
        inputs = (order.game.setup, order.briefing)
        if not (found := kept.get("said")) or found[0] != inputs:
            found = kept["said"] = (inputs, self.through(minute - 1))
        return found[1]


@lru_cache(maxsize=512)
def _kept(
    _marks: Marks, _cards: tuple[int, ...], _minute: int
) -> dict[str, tuple[tuple[Setup, Briefing], _Said]]:
    """A place for what was said. It goes in with its other inputs, which cannot be hashed."""
    return {}


def minute_summary(game: Game) -> str:
    """A summary for screen readers, which changes only when a minute or the contest ends."""
    if not game.completed:
        return ""
    phrasing = Phrasing(game, [without_nickname(line.name) for line in game.lines])
    if game.finished:
        return f"The contest is over. {phrasing.plainly(reports.outcome(game))}"
    return phrasing.plainly(reports.state_of_play(game))


def recap(game: Game, marks: Marks, name: str) -> str:
    """A finished contest in three to five lines."""
    names = [line.name for line in game.lines]
    formal = Phrasing(game, names, marks.salt)
    familiar = Phrasing(game, surnames(names), marks.salt)
    heading = Remark("heading", name=tidy(name), length=counted(game.food.minutes, "minute"))
    lines = [
        formal.plainly(heading),
        formal.plainly(reports.outcome(game)),
        " ".join(map(formal.plainly, reports.runners_up(game))),
        familiar.plainly(reports.turning_point(game)),
        *map(familiar.plainly, islice(reports.talking_points(game, marks), 1)),
    ]
    return "\n".join(filter(None, lines))
