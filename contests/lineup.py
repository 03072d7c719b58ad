"""The field while a host is choosing it. It lives in the form, so nothing needs JavaScript."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import QuerySet

from charts.contents import LoadedFood
from charts.fields import ids
from charts.pieces.amount import Amount
from charts.queries import compiled
from contests.engine.field import suggest
from contests.engine.setup import LARGEST_FIELD
from contests.luck import LUCK
from contests.seating import USUAL_FIELD
from roster.eaters.forecasts import Forecaster, Rated
from roster.models import Eater, League

BENCH = 60


@dataclass
class Lineup:
    league: League
    food: LoadedFood
    seats: list[int]
    shifts: Mapping[int, int] | None = None
    held: Mapping[int, str] = field(default_factory=dict)
    """Eaters who cannot be seated here, each with a word on why."""

    def __post_init__(self) -> None:
        self._forecaster = Forecaster(self.league, self.shifts)

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= LARGEST_FIELD

    def apply(self, action: str) -> None:
        """Do what one of the form's buttons says: `suggest`, `add 7`, `up 7` and so on."""
        verb, _, who = action.partition(" ")
        match verb, ids([who]):
            case "suggest", _:
                self.seats = suggest(self._eligible, USUAL_FIELD, LUCK)
            case "shuffle", _:
                LUCK.shuffle(self.seats)
            case "clear", _:
                self.seats = []
            case "add", [pk] if pk not in self.seats and not self.is_full:
                self.seats.append(pk)
            case "remove", [pk] if pk in self.seats:
                self.seats.remove(pk)
            case "up", [pk] if pk in self.seats[1:]:
                seat = self.seats.index(pk)
                self.seats.insert(seat - 1, self.seats.pop(seat))

    def eaters(self) -> list[Eater]:
        return self._load(self.seats)

    def seated(self) -> list[tuple[Eater, Rated | None, str]]:
        rated = self._with_ratings(self.eaters())
        return [(eater, rating, self.held.get(eater.pk, "")) for eater, rating in rated]

    def bench(self, words: str) -> tuple[list[tuple[Eater, Rated | None]], int]:
        """The best eligible eaters without a seat, and how many more there are."""
        found = self._ranked(words) if words else self._eligible
        seated = set(self.seats)
        ranked = [pk for pk in found if pk not in seated]
        return self._with_ratings(self._load(ranked[:BENCH])), len(ranked[BENCH:])

    @cached_property
    def _eligible(self) -> dict[int, Amount]:
        return self._ranked("")

    def _ranked(self, words: str) -> dict[int, Amount]:
        eaters = self.league.eaters.active().matching(words).exclude(pk__in=list(self.held))
        return self._forecaster.ranked(eaters, self.food)

    def _load(self, pks: list[int]) -> list[Eater]:
        found = {eater.pk: eater for eater in _cards(self.league.pk, pks)}
        return [found[pk] for pk in pks if pk in found]

    def _with_ratings(self, eaters: list[Eater]) -> list[tuple[Eater, Rated | None]]:
        return [(eater, self._forecaster.rated(eater, self.food)) for eater in eaters]


@compiled
def _cards(league: int, pks: Collection[int]) -> QuerySet[Eater]:
    return Eater.objects.filter(league=league, pk__in=pks).only("name", "retired", "ratings")
