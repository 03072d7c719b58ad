"""An eater as the off-season sees one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from charts.pieces.rating import Rating
from contests.seasons.offseason.careers.career import Career
from contests.seasons.offseason.careers.grades import mean_grade


@dataclass(frozen=True)
class Card:
    key: int
    name: str
    ratings: Mapping[str, Rating]
    """By the food's key."""
    career: Career | None
    """None for an eater who is left alone: never changed and never retired."""

    def ratings_on(self, foods: Collection[str]) -> dict[str, Rating]:
        return {food: rating for food, rating in self.ratings.items() if food in foods}


def top_ten_level(cards: Iterable[Card]) -> float:
    """The mean grade of the ten best cards, from 0 for A to 23 for X. With none rated, 23."""
    grades = sorted(mean_grade(card.ratings.values()) for card in cards if card.ratings)
    return fmean(grades[:10] or [23])
