"""The surprises and farewells of an off-season, and the announcer's words for them."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum

from contests.seasons.offseason.careers.career import Career
from contests.seasons.offseason.careers.word_lists import read_words


class Story(StrEnum):
    BREAKTHROUGH = "breakthrough"
    LATE_BLOOMER = "late_bloomer"
    SECOND_WIND = "second_wind"
    LOST_APPETITE = "lost_appetite"
    SETBACK = "setback"
    EARLY_RETIREMENT = "early_retirement"
    RETIREMENT = "retirement"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Surprise:
    story: Story
    chance: float
    years_past_peak: range
    change: float
    """In grades, in place of what age would have done."""
    peak_shift: int

    def applied_to(self, career: Career) -> Career:
        return replace(career, peak=career.peak + self.peak_shift)

    def shows_in(self, change: float) -> bool:
        """A card at the chart's edge may hardly move, and then there is nothing to tell."""
        return abs(change) >= 1 and (change > 0) == (self.change > 0)


SURPRISES = (
    Surprise(Story.BREAKTHROUGH, 0.03, range(-99, -3), 2.5, 0),
    Surprise(Story.LATE_BLOOMER, 0.025, range(3), 2.2, 3),
    Surprise(Story.SECOND_WIND, 0.04, range(3, 99), 1.6, 2),
    Surprise(Story.LOST_APPETITE, 0.015, range(-3, 99), -2.6, -1),
    Surprise(Story.SETBACK, 0.015, range(-99, 0), -1.8, 1),
)
EARLY_RETIREMENT_CHANCE = 0.01


def farewell(career: Career, rng: random.Random) -> Story | None:
    """How the eater retires, if they do."""
    if career.retirement_chance:
        return Story.RETIREMENT if rng.random() < career.retirement_chance else None
    return Story.EARLY_RETIREMENT if rng.random() < EARLY_RETIREMENT_CHANCE else None


def surprise(career: Career, rng: random.Random) -> Surprise | None:
    possible = (each for each in SURPRISES if career.past_peak in each.years_past_peak)
    return next((each for each in possible if rng.random() < each.chance), None)


class Teller:
    """Words one off-season's stories, using every wording before it repeats one."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._unused: dict[Story, list[str]] = {}

    def line(self, story: Story, name: str, age: int) -> str:
        if not self._unused.get(story):
            lines = read_words("stories")[story]
            self._unused[story] = self._rng.sample(lines, len(lines))
        return self._unused[story].pop().format(name=name, age=age)
