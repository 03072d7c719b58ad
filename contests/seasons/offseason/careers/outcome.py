"""One off-season, from the cards before it to the cards after."""

import random
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from charts.pieces.rating import Rating
from contests.seasons.offseason.careers.card import Card
from contests.seasons.offseason.careers.career import LONGEST_RISE, Career
from contests.seasons.offseason.careers.grades import mean_grade, moved
from contests.seasons.offseason.careers.identities import Inventor
from contests.seasons.offseason.careers.level import Level
from contests.seasons.offseason.careers.rookies import Rookie, rookie_class
from contests.seasons.offseason.careers.stories import Story, Surprise, Teller, farewell, surprise

_LUCK = 0.35


@dataclass(frozen=True)
class Aged:
    """One eater, a year older. Whoever retires keeps their last card."""

    key: int
    career: Career
    ratings: Mapping[str, Rating]
    """The whole card, with any ratings on foods that are out of play."""
    change: float = 0.0
    """The mean over the foods in play, in grades. Positive is better."""
    story: Story | None = None
    line: str = ""

    @property
    def retires(self) -> bool:
        return self.story in {Story.RETIREMENT, Story.EARLY_RETIREMENT}


@dataclass(frozen=True)
class Outcome:
    aged: Mapping[int, Aged]
    """By key, for every card that has a career."""
    rookies: Sequence[Rookie]
    level: Level
    """To be stored. It differs from the one given only when a tiny league has grown."""


@dataclass(frozen=True)
class _Year:
    """What age and luck have in store for an eater who stays, before the level is held."""

    card: Card
    career: Career
    in_play: Mapping[str, Rating]
    change: float
    surprise: Surprise | None


def off_season(
    cards: Sequence[Card],
    foods: Sequence[str],
    level: Level,
    taken_names: Container[str],
    rng: random.Random,
    taken_characters: Iterable[str] = (),
) -> Outcome:
    """Age the active eaters by a year, and find a rookie for each who retires.

    `taken_names` should hold the `name_forms` of everyone the league has had, and
    `taken_characters` their characters, repeats included.
    """
    in_play, teller, level = frozenset(foods), Teller(rng), level.settled(cards)
    aged: dict[int, Aged] = {}
    years, leaving = [], []
    staying = [card for card in cards if not card.career]
    for card in sorted(cards, key=lambda card: card.key):
        if not card.career:
            continue
        # An edited age can leave the peak decades away.
        career = replace(card.career, peak=min(card.career.peak, card.career.age + LONGEST_RISE))
        older = replace(career, age=career.age + 1)
        if story := farewell(career, rng):
            line = teller.line(story, card.name, older.age)
            aged[card.key] = Aged(card.key, older, card.ratings, story=story, line=line)
            leaving.append(card)
        else:
            aged[card.key] = Aged(card.key, older, card.ratings)
            staying.append(card)
            if card.ratings_on(in_play):
                years.append(_year(card, career, in_play, rng))

    inventor = Inventor((card.name for card in cards), taken_names, taken_characters, rng)
    rookies = list(rookie_class(staying, leaving, in_play, level, inventor, rng))
    grades = [mean_grade(year.in_play.values()) - year.change for year in years]
    grades += [mean_grade(rookie.ratings.values()) for rookie in rookies if rookie.ratings]
    for year, correction in zip(years, level.corrections(grades)[: len(years)], strict=True):
        aged[year.card.key] = _aged(year, correction, teller, rng)
    return Outcome(aged, rookies, level)


def _year(card: Card, career: Career, foods: Collection[str], rng: random.Random) -> _Year:
    turn = surprise(career, rng)
    change = rng.gauss(turn.change if turn else career.expected_change, _LUCK) + career.progress
    return _Year(
        card, turn.applied_to(career) if turn else career, card.ratings_on(foods), change, turn
    )


def _aged(year: _Year, correction: float, teller: Teller, rng: random.Random) -> Aged:
    card = year.card
    ratings, progress = moved(year.in_play, year.change + correction, rng)
    career = replace(year.career, age=year.career.age + 1, progress=round(progress, 3))
    change = mean_grade(year.in_play.values()) - mean_grade(ratings.values())
    story = year.surprise.story if year.surprise and year.surprise.shows_in(change) else None
    line = teller.line(story, card.name, career.age) if story else ""
    return Aged(card.key, career, {**card.ratings, **ratings}, change, story, line)
