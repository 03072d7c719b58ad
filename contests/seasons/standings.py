"""A season's table, worked out from the stored places each time, so that a void corrects it."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby, islice, pairwise, starmap, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from charts.queries import compiled
from contests.commentary.words import PLACES
from contests.engine.places import rank
from contests.models import Entry
from contests.seasons.models import Season
from contests.seasons.points import Earned, format_points, points_for, points_table

FORM = 5
_SEASONS_AT_A_TIME = 25


class Result(NamedTuple):
    round: int
    """How many contests had counted, this one included."""
    key: int
    """Whose it is."""
    place: int | None
    points: Earned
    contest: int


@dataclass(slots=True)
class Standing:
    key: int
    name: str
    results: list[Result] = field(default_factory=list)
    points: Earned = 0
    wins: int = 0
    place: int = 0
    movement: int = 0
    tie_break: str = ""
    manager: str = ""
    """A stable's row has this and its colour."""
    colour: int | None = None

    def merit(self, rounds: int) -> tuple[Any, ...]:
        """Points, then wins, then seconds, and so on, after that many rounds.

        The places are negated and the best come first, so that the better list is the greater.
        """
        points, places = self.points, []
        for result in self.results:
            if result.round > rounds:
                points -= result.points
            elif result.place:
                places.append(-result.place)
        places.sort(reverse=True)
        return points, *places

    @property
    def points_text(self) -> str:
        return format_points(self.points)

    @property
    def fall(self) -> int:
        return -self.movement

    @property
    def form(self) -> list[Result]:
        return self.results[-FORM:]


@dataclass(frozen=True)
class Standings:
    rows: list[Standing]
    rounds: int

    @property
    def leaders(self) -> list[Standing]:
        return [row for row in self.rows if row.place == 1 and row.points]


def tabulate(names: dict[int, str], results: Sequence[Result]) -> Standings:
    return _with_remarks(_placed(names, results))


def _placed(names: dict[int, str], results: Sequence[Result]) -> Standings:
    by_key = {key: Standing(key, name, []) for key, name in names.items()}
    for result in results:
        row = by_key[result.key]
        row.results.append(result)
        row.points += result.points
        row.wins += result.place == 1
    rows, rounds = list(by_key.values()), results[-1].round if results else 0
    for row, place in zip(rows, rank([row.merit(rounds) for row in rows]), strict=True):
        row.place = place
    rows.sort(key=lambda row: (row.place, row.name.casefold()))
    return Standings(rows, rounds)


def _with_remarks(table: Standings) -> Standings:
    """Add how far each row moved in the last round, and what broke any tie on points."""
    rows, rounds = table.rows, table.rounds
    if rounds > 1:
        for row, was in zip(rows, rank([row.merit(rounds - 1) for row in rows]), strict=True):
            row.movement = was - row.place
    for upper, lower in pairwise(rows):
        if upper.points == lower.points and upper.place != lower.place and upper.points:
            places = zip_longest(upper.merit(rounds), lower.merit(rounds))
            upper.tie_break = _finishes(-next(own for own, other in places if own != other))
    return table


def _finishes(place: int) -> str:
    if place == 1:
        return "wins"
    return f"{PLACES[place - 1]}s" if place <= len(PLACES) else f"{ordinal(place)} places"


def scored(
    points: Sequence[int],
    places: Iterable[tuple[int, int, int | None]],
    majors: Container[int] = (),
) -> list[Result]:
    """Results from (contest, eater, place), which come a contest at a time."""

    @cache
    def worth(is_major: bool, place: int | None, level: int) -> Earned:
        return points_for(points_table(points, is_major=is_major), place, level)

    results = []
    for number, (contest, field_) in enumerate(groupby(places, itemgetter(0)), 1):
        entries, is_major = list(field_), contest in majors
        taken = [place for _, _, place in entries]
        results += [
            Result(number, eater, place, worth(is_major, place, taken.count(place)), contest)
            for _, eater, place in entries
        ]
    return results


def standings(season: Season) -> Standings:
    return _kept_table(*_read([season])[0])


def every_table(seasons: Iterable[Season]) -> Iterator[Iterator[tuple[Season, Standings]]]:
    """For a download: a batch of seasons at a time, with no movements or tie-breaks noted.

    A table is made only when it is asked for, so that the garbage collector has few to go through.
    """
    remaining = iter(seasons)
    while batch := list(islice(remaining, _SEASONS_AT_A_TIME)):
        yield zip(batch, starmap(_table, _read(batch)), strict=True)


def _read(seasons: Sequence[Season]) -> list[tuple[tuple[Any, ...], ...]]:
    """All that each season's table is made from."""
    ids = [season.pk for season in seasons]
    eaters, places = by_season(_eaters(ids)), by_season(_places(ids))
    return [(tuple(each.points), eaters[each.pk], places[each.pk]) for each in seasons]


def by_season(rows: Iterable[tuple[Any, ...]]) -> dict[int, tuple[tuple[Any, ...], ...]]:
    """Rows that come in the order of their seasons' ids, which are their first cells."""
    return defaultdict(tuple, {pk: tuple(own) for pk, own in groupby(rows, itemgetter(0))})


@compiled
def _eaters(seasons: Collection[int]) -> QuerySet[Any, tuple[int, int, str]]:
    members = Season.eaters.through.objects.filter(season__in=seasons)
    return members.order_by("season", "eater").values_list("season", "eater", "eater__name")


@compiled
def _places(seasons: Collection[int]) -> QuerySet[Entry, tuple[Any, ...]]:
    counted = Entry.objects.results().filter(
        contest__fixture__season__in=seasons, contest__fixture__is_final=False
    )
    season, is_major = "contest__fixture__season", "contest__fixture__is_major"
    return counted.order_by(season, "contest__ended_at", "contest").values_list(
        season, "contest", "eater", "place", "eater__name", is_major
    )


def _table(
    points: Sequence[int],
    eaters: Sequence[tuple[int, int, str]],
    rows: Sequence[tuple[int, int, int, int | None, str, bool]],
) -> Standings:
    names = {pk: name for _, pk, name in eaters} | {row[2]: row[4] for row in rows}
    majors = {row[1] for row in rows if row[5]}
    return _placed(names, scored(points, [row[1:4] for row in rows], majors))


@lru_cache(maxsize=64)
def _kept_table(*made_from: Any) -> Standings:
    """Its callers share the table, so they must not change it."""
    return _with_remarks(_table(*made_from))
