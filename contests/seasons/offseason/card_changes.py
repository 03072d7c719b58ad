"""Reading what off-seasons did to eaters' cards."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from charts.contents import LoadedFood, contents
from charts.models import Box
from charts.pieces.grade import GRADES
from charts.pieces.rating import Rating
from charts.queries import compiled
from contests.seasons.models import CardChange
from contests.seasons.offseason.careers import Story
from contests.seasons.offseason.careers.grades import mean_grade
from roster.models import Eater


@dataclass(frozen=True)
class Told:
    """A change, in the words and figures that pages show."""

    change: CardChange

    @property
    def new_age(self) -> int:
        return self.change.age + (self.change.kind != CardChange.Kind.ROOKIE)

    @property
    def story(self) -> str:
        return self.change.story and Story(self.change.story).label

    @cached_property
    def way(self) -> str:
        grades = round(self.change.grades, 1)
        return "up" if grades > 0 else "down" if grades < 0 else ""

    @property
    def gain(self) -> str:
        return f"{self.change.grades:+.1f}".replace("-", "−") if self.way else "0.0"

    @cached_property
    def new_grade(self) -> str:
        """The letter nearest to the mean of the new card."""
        if not self.change.ratings:
            return ""
        mean = mean_grade(map(Rating.parse, self.change.ratings.values())) - self.change.grades
        return GRADES[max(0, min(round(mean), len(GRADES) - 1))].name


@dataclass(frozen=True)
class EarlierCards:
    foods: list[LoadedFood]
    rows: list[tuple[Told, list[str]]]
    """The card that ended each season, newest first, with a rating for each of `foods`."""
    arrival: CardChange | None


def earlier_cards(eater: Eater, box: Box) -> EarlierCards | None:
    """For the career page. None if no off-season has touched the eater."""
    changes = _changes(eater.pk)
    if not changes:
        return None
    for change in changes:
        change.eater = eater
    arrival = changes.pop() if changes[-1].kind == CardChange.Kind.ROOKIE else None
    rated = {key for change in changes for key in change.ratings}
    foods = [food for food in contents(box).foods.values() if food.key in rated]
    rows = [(Told(each), [each.ratings.get(food.key, "") for food in foods]) for each in changes]
    return EarlierCards(foods, rows, arrival)


@compiled
def _changes(eater: int) -> QuerySet[CardChange]:
    changes = CardChange.objects.filter(eater=eater)
    return changes.select_related("off_season__season").order_by("-pk")
