"""The league's standard, and the pull that holds it there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, TypeVar

from charts.pieces.rating import Rating
from contests.seasons.offseason.careers.card import Card
from contests.seasons.offseason.careers.grades import mean_grade, middle

FEWEST_TO_HOLD = 10
_MOST_PATTERNS = 100
_NEIGHBOURS = 4
_PULL, _STRONGEST_PULL = 0.6, 0.5

T = TypeVar("T")


@dataclass(frozen=True)
class Level:
    """It names no eater and no food, so it outlasts them all."""

    grades: tuple[float, ...]
    """Each card's mean grade, best first."""
    patterns: tuple[tuple[Rating, ...], ...]
    """The ratings of a cross-section of the cards, best first. Rookies are modelled on them."""
    food_count: int

    @staticmethod
    def of(cards: Iterable[Card]) -> "Level":
        """The standard of the eaters who age, or of everyone if those are too few to set one."""
        rated = [card for card in cards if card.ratings]
        ageing = [card for card in rated if card.career]
        counted = ageing if len(ageing) >= FEWEST_TO_HOLD else rated
        patterns = sorted(
            (tuple(sorted(card.ratings.values(), key=middle)) for card in counted), key=mean_grade
        )
        return Level(
            tuple(round(mean_grade(pattern), 2) for pattern in patterns),
            tuple(evenly(patterns, min(len(patterns), _MOST_PATTERNS))),
            len({food for card in counted for food in card.ratings}),
        )

    def settled(self, cards: Iterable[Card]) -> "Level":
        """This level, unless it was taken from too few eaters to hold and there are now enough."""
        if len(self.grades) >= FEWEST_TO_HOLD:
            return self
        now = Level.of(cards)
        return now if len(now.grades) >= FEWEST_TO_HOLD or not self.grades else self

    def to_json(self) -> dict[str, Any]:
        return {
            "grades": list(self.grades),
            "patterns": [" ".join(map(str, pattern)) for pattern in self.patterns],
            "food_count": self.food_count,
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Level":
        patterns = tuple(tuple(map(Rating.parse, text.split())) for text in data["patterns"])
        return Level(tuple(data["grades"]), patterns, data["food_count"])

    def corrections(self, grades: Sequence[float]) -> list[float]:
        """The change for each of these eaters that draws the league back towards its standard.

        Each is compared, along with those ranked near them, with the same ranks of the standard.
        Sharing the correction lets one eater be the best there has ever been.
        """
        if min(len(grades), len(self.grades)) < FEWEST_TO_HOLD:
            return [0.0] * len(grades)
        order = sorted(range(len(grades)), key=grades.__getitem__)
        wanted = evenly(self.grades, len(grades))
        gaps = [grades[eater] - grade for eater, grade in zip(order, wanted, strict=True)]
        changes = [0.0] * len(grades)
        for rank, eater in enumerate(order):
            gap = fmean(gaps[max(rank - _NEIGHBOURS, 0) : rank + _NEIGHBOURS + 1])
            changes[eater] = max(-_STRONGEST_PULL, min(_PULL * gap, _STRONGEST_PULL))
        return changes


def evenly(items: Sequence[T], count: int) -> list[T]:
    """That many of the items, in order and evenly spaced, with repeats if there are too few."""
    return [items[(2 * n + 1) * len(items) // (2 * count)] for n in range(count)]
