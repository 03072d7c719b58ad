"""A season's contests still to lock, as a sensible manager sees them."""

from collections import Counter
from functools import cached_property

from django.db.models import Count

from contests.models import Entry, Stage
from contests.seasons.models import Season
from contests.seasons.stables.strategy import Worth, worth
from roster.eaters.forecasts import Forecaster
from roster.models import Eater


class Outlook:
    def __init__(self, season: Season) -> None:
        self.season = season
        self.forecaster = Forecaster(season.league)

    @cached_property
    def foods(self) -> dict[int, int]:
        """The food of each contest that stables can still enter, by the contest's id, in order."""
        fixtures = self.season.fixtures.regular().filter(contest__stage=Stage.SCHEDULED)
        return dict(fixtures.in_order().values_list("contest", "contest__food"))

    @cached_property
    def owners(self) -> dict[int, int]:
        """The stable of each drafted eater."""
        return dict(self.season.signings.values_list("eater", "stable"))

    @cached_property
    def eaters(self) -> dict[int, Eater]:
        """The season's eaters who can still eat."""
        return self.season.eaters.active().order_by("key").in_bulk()

    @cached_property
    def starts_used(self) -> Counter[int]:
        """A void gives its starts back, and the final takes none."""
        counted = self.season.fixtures.regular().exclude(
            contest__stage__in=[Stage.SCHEDULED, Stage.VOID]
        )
        entries = Entry.objects.filter(contest__fixture__in=counted)
        return Counter(dict(entries.values_list("eater").annotate(Count("pk"))))

    @cached_property
    def worths(self) -> list[Worth]:
        """One for each contest in `foods`."""
        foods = self.foods.values()
        by_food = {food: self._worth(food) for food in set(foods)}
        return [by_food[food] for food in foods]

    def _worth(self, food_id: int) -> Worth:
        food = self.forecaster.box.foods[food_id]
        rated = ((pk, self.forecaster.rated(eater, food)) for pk, eater in self.eaters.items())
        expected = {pk: each.expected for pk, each in rated if each}
        return worth(expected, self.season.field_size, self.season.points)

    def owned_by(self, stable_id: int) -> list[int]:
        return [eater for eater, stable in self.owners.items() if stable == stable_id]

    def undrafted(self) -> list[int]:
        return [pk for pk in self.eaters if pk not in self.owners]
