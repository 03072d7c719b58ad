"""The eaters who take the places of those who retire."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from charts.pieces.grade import Grade
from charts.pieces.rating import Rating
from charts.pieces.shifting import shifted
from contests.seasons.offseason.careers.card import Card
from contests.seasons.offseason.careers.career import Career, rookie_career
from contests.seasons.offseason.careers.grades import mean_grade, middle
from contests.seasons.offseason.careers.identities import Inventor
from contests.seasons.offseason.careers.level import Level, evenly

EATERS_PER_FOOD = 20
# The standard was set by eaters of all ages, who are on average this far short of their peaks.
_PEAK_ABOVE_PATTERN = 1.1
_PLAIN_PATTERN = (Rating(Grade.H, Grade.L),)


@dataclass(frozen=True)
class Rookie:
    name: str
    hometown: str
    character: str
    career: Career
    ratings: Mapping[str, Rating]


def rookie_class(
    staying: Sequence[Card],
    leaving: Sequence[Card],
    foods: Collection[str],
    level: Level,
    inventor: Inventor,
    rng: random.Random,
) -> Iterator[Rookie]:
    """One for each who leaves. No food falls below 20 eaters, or below what it had if fewer."""
    eaters = Counter(food for card in staying for food in card.ratings)
    lost = Counter(food for card in leaving for food in card.ratings)
    least = {food: min(eaters[food] + lost[food], EATERS_PER_FOOD) for food in sorted(foods)}
    for made, pattern in enumerate(_patterns(level, len(leaving), rng)):
        share = len(pattern) / level.food_count if level.patterns else 1
        count = max(1, round(share * len(foods) * rng.uniform(0.9, 1.1)))
        needed = [food for food in least if least[food] - eaters[food] >= len(leaving) - made]
        others = [food for food in least if food not in needed]
        others.sort(key=lambda food: (eaters[food] + 1) * rng.uniform(0.7, 1.3))
        menu = (needed + others)[: max(count, len(needed))]
        eaters.update(menu)
        career = rookie_career(rng)
        ratings = _ratings(pattern, menu, _PEAK_ABOVE_PATTERN - career.gains_to_come, rng)
        who = inventor.invent(traits(ratings, career, len(foods)))
        yield Rookie(who.name, who.hometown, who.character, career, ratings)


def _patterns(level: Level, count: int, rng: random.Random) -> list[tuple[Rating, ...]]:
    """One from each equal slice of the standard, so that no class is all stars or all no-hopers."""
    patterns = level.patterns or (_PLAIN_PATTERN,)
    chosen = [patterns[int((n + rng.random()) / count * len(patterns))] for n in range(count)]
    return rng.sample(chosen, count)


def _ratings(
    pattern: Sequence[Rating], foods: Sequence[str], change: float, rng: random.Random
) -> dict[str, Rating]:
    dealt = rng.sample(evenly(pattern, len(foods)), len(foods))
    return {
        food: shifted(rating, round(rng.gauss(change, 0.8)))
        for food, rating in zip(foods, dealt, strict=True)
    }


def traits(ratings: Mapping[str, Rating], career: Career, food_count: int) -> list[str]:
    """What a character may claim of this card, and still be true for most of the career."""
    if not ratings:
        return []
    grade = mean_grade(ratings.values())
    at_peak = grade - career.gains_to_come
    width = fmean(rating.worst - rating.best for rating in ratings.values())
    stands_out = grade - min(map(middle, ratings.values())) >= 3
    specialist = stands_out and len(ratings) <= 0.4 * food_count
    hopeless = at_peak >= Grade.N
    true = {
        "gifted": at_peak <= Grade.F and not specialist,
        "hopeless": hopeless,
        "specialist": specialist and not hopeless,
        "streaky": width >= 4.5 and not hopeless,
        "steady": width <= 1.5 and not specialist,
    }
    return [trait for trait, holds in true.items() if holds]
