"""The commentary, the screen reader's summary and the recap."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from charts.names import surnames, tidy, without_nickname
from contests.commentary import reports
from contests.commentary.call import Call, Marks
from contests.commentary.running_order import RunningOrder
from contests.commentary.voice import SCRIPT, Voice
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
    """Newest first. No later card changes or removes one."""
    return list(islice(_newest_first(game, marks), limit))


def _newest_first(game: Game, marks: Marks) -> Iterator[Comment]:
    order = RunningOrder(game, marks)
    voice = Voice(game, surnames([line.name for line in game.lines]), marks.salt)
    for minute in reversed(order.minutes):
        calls = order.calls(minute)
        earlier = Counter(call.kind for call in calls)
        for number, call in reversed(list(enumerate(calls, 1))):
            earlier[call.kind] -= 1
            text = voice.say(call, take=minute + earlier[call.kind])
            yield Comment(f"said-{minute}-{number}", minute, text, SCRIPT[call.kind].tone)


def minute_summary(game: Game) -> str:
    """It changes only when a minute is completed or the contest ends."""
    if not game.completed:
        return ""
    voice = Voice(game, [without_nickname(line.name) for line in game.lines])
    if game.finished:
        return f"The contest is over. {voice.say(reports.outcome(game))}"
    return voice.say(reports.state_of_play(game))


def recap(game: Game, marks: Marks, name: str) -> str:
    """A finished contest in three to five lines."""
    names = [line.name for line in game.lines]
    formal = Voice(game, names, marks.salt)
    familiar = Voice(game, surnames(names), marks.salt)
    heading = Call("heading", name=tidy(name), length=counted(game.food.minutes, "minute"))
    lines = [
        formal.say(heading),
        formal.say(reports.outcome(game)),
        " ".join(map(formal.say, reports.runners_up(game))),
        familiar.say(reports.turning_point(game)),
        *map(familiar.say, islice(reports.talking_points(game, marks), 1)),
    ]
    return "\n".join(filter(None, lines))
