"""Where every stable finished in every season, summed up by stable or by manager."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Case, F, QuerySet, When

from charts.queries import compiled
from contests.engine.places import rank
from contests.seasons.points import format_points
from contests.seasons.stables.models import Stable
from roster.models import League


class Finish(NamedTuple):
    """One stable in one season. It has no place or points until the season is closed."""

    pk: int
    season: int
    season_name: str
    is_closed: bool
    stable: int
    """The id of the `LeagueStable`."""
    name: str
    colour: int
    user: int | None
    username: str | None
    is_imported: bool
    place: int | None
    points: float

    @property
    def is_title(self) -> bool:
        return self.place == 1 and self.points > 0

    @property
    def points_text(self) -> str:
        return format_points(self.points)


@dataclass(frozen=True)
class Tally:
    finishes: list[Finish]
    """The latest first."""

    @property
    def titles(self) -> list[Finish]:
        return [finish for finish in self.finishes if finish.is_title]

    @property
    def seasons(self) -> int:
        return sum(finish.place is not None for finish in self.finishes)

    @property
    def best(self) -> int | None:
        return min((finish.place for finish in self.finishes if finish.place), default=None)

    @property
    def points(self) -> float:
        return round(sum(finish.points for finish in self.finishes), 2)

    @property
    def points_text(self) -> str:
        return format_points(self.points)


def finishes(league: League) -> list[Finish]:
    """The latest season first. Plain rows, since an old league has hundreds."""
    found = []
    for pk, season, season_name, closed_at, *stable, place, points in _rows(league.pk):
        result = (place, points or 0) if closed_at else (None, 0)
        found.append(Finish._make([pk, season, season_name, bool(closed_at), *stable, *result]))
    return found


@compiled
def _rows(league: int) -> QuerySet[Stable, tuple[Any, ...]]:
    def runner(column: str) -> Case:
        """As `Stable.manager_name` chooses."""
        return Case(
            When(points=None, then=F(f"manager__user__{column}")), default=F(f"run_by__{column}")
        )

    stables = Stable.objects.filter(season__league=league)
    rows = stables.order_by("season__is_imported", "-season", "pk")
    who = ("league_stable", "name", "league_stable__colour", runner("id"), runner("username"))
    return rows.values_list(
        "pk",
        "season",
        "season__name",
        "season__closed_at",
        *who,
        "season__is_imported",
        "place",
        "points",
    )


Owner = Callable[[Finish], int | None]
"""Whom a finish counts for."""


def by_stable(finish: Finish) -> int:
    return finish.stable


def by_manager(finish: Finish) -> int | None:
    return finish.user


def tallies(all_finishes: Iterable[Finish], owner: Owner) -> dict[int, Tally]:
    grouped = defaultdict(list)
    for finish in all_finishes:
        if key := owner(finish):
            grouped[key].append(finish)
    return {key: Tally(own) for key, own in grouped.items()}


def all_time_table(all_finishes: Iterable[Finish], owner: Owner) -> list[tuple[int, int, Tally]]:
    """Each place, with whose it is and their tally: by titles, and then by points."""
    found = tallies(all_finishes, owner)
    places = rank([(len(tally.titles), tally.points) for tally in found.values()])
    return sorted(zip(places, found, found.values(), strict=True))
