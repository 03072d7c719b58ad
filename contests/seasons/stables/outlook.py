"""A season's contests still to lock, as a sensible manager sees them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.functional import cached_property

from charts.queries import compiled
from contests.models import Entry, Stage
from contests.seasons.models import Fixture, Season
from contests.seasons.points import points_table
from contests.seasons.stables.models.stable import owners_in
from contests.seasons.stables.strategy import Worth, worth
from roster.eaters.forecasts import Forecaster
from roster.models import Eater


class Outlook:
    def __init__(self, season: Season, shifts: Mapping[int, int] | None = None) -> None:
        """Autopilot goes by the cards alone. A manager's outlook has the eaters' condition too."""
        self.season = season
        self.forecaster = Forecaster(season.league, shifts)

    @cached_property
    def _ahead(self) -> list[tuple[int, int, bool]]:
        return _scheduled(self.season.pk)

    @property
    def foods(self) -> dict[int, int]:
        """The food of each contest that stables can still enter, by the contest's id, in order."""
        return {contest: food for contest, food, _ in self._ahead}

    @cached_property
    def owners(self) -> dict[int, int]:
        """The stable of each eater who has one."""
        return dict(owners_in(self.season.pk))

    @cached_property
    def eaters(self) -> dict[int, Eater]:
        """The season's eaters who can still eat."""
        return {eater.pk: eater for eater in _active(self.season.pk)}

    @cached_property
    def _seats(self) -> list[tuple[int, int, int]]:
        return _seats_taken(self.season.pk)

    @cached_property
    def appearances(self) -> Counter[int]:
        return Counter({eater: seats for eater, seats, _ in self._seats})

    @cached_property
    def starts_used(self) -> Counter[int]:
        """Seats taken for any stable. A void gives its starts back, and the final takes none."""
        return Counter({eater: starts for eater, _, starts in self._seats})

    @cached_property
    def worths(self) -> list[Worth]:
        """One for each contest in `foods`."""
        kinds = [(food, is_major) for _, food, is_major in self._ahead]
        by_kind = {kind: self._worth(*kind) for kind in set(kinds)}
        return [by_kind[kind] for kind in kinds]

    def _worth(self, food_id: int, is_major: bool) -> Worth:
        food, season = self.forecaster.box.foods[food_id], self.season
        ratings = ((pk, self.forecaster.rating(eater, food)) for pk, eater in self.eaters.items())
        expected = {pk: self.forecaster.expected(food, rating) for pk, rating in ratings if rating}
        return worth(expected, season.field_size, points_table(season.points, is_major=is_major))

    def owned_by(self, stable_id: int) -> list[int]:
        return [eater for eater, stable in self.owners.items() if stable == stable_id]

    def undrafted(self) -> list[int]:
        return [pk for pk in self.eaters if pk not in self.owners]


@compiled
def _scheduled(season: int) -> QuerySet[Fixture, tuple[int, int, bool]]:
    fixtures = Fixture.objects.regular().filter(season=season, contest__stage=Stage.SCHEDULED)
    return fixtures.in_order().values_list("contest", "contest__food", "is_major")


@compiled
def _active(season: int) -> QuerySet[Eater]:
    return Eater.objects.filter(seasons=season).active().order_by("key")


@compiled
def _seats_taken(season: int) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(
        contest__fixture__season=season, contest__fixture__is_final=False
    ).exclude(contest__stage__in=[Stage.SCHEDULED, Stage.VOID])
    return entries.values_list("eater").annotate(Count("pk"), Count("for_stable"))
