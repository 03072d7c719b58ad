"""An eater's card, with what each rating is worth: nobody knows offhand whether C-H beats E."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import itemgetter

from charts.contents import LoadedFood, contents
from charts.pieces.amount import UNIT, Amount
from charts.pieces.forecast import Expected
from charts.pieces.rating import Rating
from charts.pieces.shifting import shifted
from roster.models import Eater, League
from roster.models.eater import EaterQuerySet, rating_on


def about(amount: Amount) -> str:
    """An estimate, to no more digits than it deserves."""
    return f"{amount / UNIT:.{0 if amount >= 100 * UNIT else 1 if amount >= UNIT else 2}f}"


@dataclass(frozen=True, slots=True)
class Rated:
    food: LoadedFood
    rating: Rating
    expected: Expected

    @property
    def total(self) -> str:
        return about(self.expected.total)

    @property
    def spread(self) -> str:
        return about(self.expected.spread)

    @property
    def worth(self) -> str:
        return f"{self.total} ± {self.spread}"

    @property
    def strength(self) -> int:
        """The expected total as a percentage of the food's record."""
        return min(100, 100 * self.expected.total // max(self.food.record, 1))

    @property
    def shade(self) -> int:
        return self.strength // 11


class Forecaster:
    """Says what eaters can be expected to eat, under one league's charts and house rules."""

    def __init__(self, league: League, shifts: Mapping[int, int] | None = None) -> None:
        """`shifts` makes some eaters, by id, so many grades better or worse than their cards."""
        self.shifts = shifts or {}
        self.box = contents(league.box)
        self._up = league.single_grade_up
        self._forecasts: dict[int, dict[Rating, Expected]] = {}

    def expected(self, food: LoadedFood, rating: Rating) -> Expected:
        if food.id not in self._forecasts:
            self._forecasts[food.id] = food.forecast(self._up)
        return self._forecasts[food.id][rating]

    def rating(self, eater: Eater, food: LoadedFood) -> Rating | None:
        rating, steps = eater.rating(food), self.shifts.get(eater.pk)
        return shifted(rating, steps) if rating and steps else rating

    def rated(self, eater: Eater, food: LoadedFood) -> Rated | None:
        rating = self.rating(eater, food)
        return Rated(food, rating, self.expected(food, rating)) if rating else None

    def card(self, eater: Eater) -> list[Rated]:
        """The eater's ratings, strongest first."""
        ratings = filter(None, (self.rated(eater, food) for food in self.box.menu))
        return sorted(ratings, key=lambda rated: -rated.strength)

    def ranked(self, eaters: EaterQuerySet, food: LoadedFood) -> dict[int, Amount]:
        """The expected total of each of these who is rated for the food, by id, best first."""
        ratings = eaters.rated_for(food).order_by("key").values_list("pk", rating_on(food))
        kinds = {text for _, text in ratings}
        total = {text: self.expected(food, Rating.parse(text)).total for text in kinds}
        return dict(
            sorted([(pk, total[text]) for pk, text in ratings], key=itemgetter(1), reverse=True)
        )
