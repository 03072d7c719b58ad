"""The commentary, the screen reader's summary and the recap."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from charts.names import surnames, tidy, without_nickname
from contests.commentary import reports
from contests.commentary.minutes import MinuteRemarks
from contests.commentary.phrasing import SCRIPT, Phrasing
from contests.commentary.remark import Marks, Remark
from contests.commentary.words import counted
from contests.engine.game import Game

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


def comments(game: Game, marks: Marks, limit: int | None = None) -> list[Comment]:
    """The commentary so far, newest first. No later card changes or removes a comment."""
    return list(islice(_newest_first(game, marks), limit))


def _newest_first(game: Game, marks: Marks) -> Iterator[Comment]:
    order = MinuteRemarks(game, marks)
    phrasing = Phrasing(game, surnames([line.name for line in game.lines]), marks.salt)
    for minute in reversed(order.minutes):
        remarks = order.remarks(minute)
        earlier = Counter(remark.kind for remark in remarks)
        for number, remark in reversed(list(enumerate(remarks, 1))):
            earlier[remark.kind] -= 1
            text = phrasing.say(remark, variant=minute + earlier[remark.kind])
            yield Comment(f"said-{minute}-{number}", minute, text, SCRIPT[remark.kind].tone)


def minute_summary(game: Game) -> str:
    """A summary for screen readers, which changes only when a minute or the contest ends."""
    if not game.completed:
        return ""
    phrasing = Phrasing(game, [without_nickname(line.name) for line in game.lines])
    if game.finished:
        return f"The contest is over. {phrasing.say(reports.outcome(game))}"
    return phrasing.say(reports.state_of_play(game))


def recap(game: Game, marks: Marks, name: str) -> str:
    """A finished contest in three to five lines."""
    names = [line.name for line in game.lines]
    formal = Phrasing(game, names, marks.salt)
    familiar = Phrasing(game, surnames(names), marks.salt)
    heading = Remark("heading", name=tidy(name), length=counted(game.food.minutes, "minute"))
    lines = [
        formal.say(heading),
        formal.say(reports.outcome(game)),
        " ".join(map(formal.say, reports.runners_up(game))),
        familiar.say(reports.turning_point(game)),
        *map(familiar.say, islice(reports.talking_points(game, marks), 1)),
    ]
    return "\n".join(filter(None, lines))
