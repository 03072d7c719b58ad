"""A season's table, worked out from the stored places each time, so that a void corrects it."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise

from django.contrib.humanize.templatetags.humanize import ordinal

from contests.commentary.words import PLACES
from contests.engine.places import rank
from contests.models import Entry
from contests.seasons.models import Season
from contests.seasons.points import format_points, points_for, points_table
from contests.typed.lines import LARGEST_TYPED_FIELD

FORM = 5


@dataclass(frozen=True, slots=True)
class Result:
    round: int
    """How many contests had counted, this one included."""
    key: int
    """Whose it is."""
    place: int | None
    points: Fraction
    contest: int


@dataclass
class Standing:
    key: int
    name: str
    results: list[Result] = field(default_factory=list)
    points: Fraction = Fraction(0)
    place: int = 0
    movement: int = 0
    tie_break: str = ""
    manager: str = ""
    """A stable's row has this and its colour."""
    colour: int | None = None

    def merit(self, rounds: int) -> tuple[Fraction | int, ...]:
        """Points, then wins, then seconds, and so on, after that many rounds."""
        points, places = self.points, [0] * LARGEST_TYPED_FIELD
        for result in self.results:
            if result.round > rounds:
                points -= result.points
            elif result.place:
                places[result.place - 1] += 1
        return points, *places

    @property
    def points_text(self) -> str:
        return format_points(self.points)

    @property
    def fall(self) -> int:
        return -self.movement

    @property
    def wins(self) -> int:
        return sum(result.place == 1 for result in self.results)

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
    rows = {key: Standing(key, name) for key, name in names.items()}
    for result in results:
        rows[result.key].results.append(result)
        rows[result.key].points += result.points
    rounds = results[-1].round if results else 0
    merits = {key: row.merit(rounds) for key, row in rows.items()}
    before = rank([row.merit(rounds - 1) for row in rows.values()])
    for row, place, was in zip(rows.values(), rank(list(merits.values())), before, strict=True):
        row.place, row.movement = place, was - place if rounds > 1 else 0
    ordered = sorted(rows.values(), key=lambda row: (row.place, row.name.casefold()))
    for upper, lower in pairwise(ordered):
        if upper.points == lower.points and upper.place != lower.place and upper.points:
            counts = enumerate(zip(merits[upper.key], merits[lower.key], strict=True))
            upper.tie_break = _finishes(next(at for at, (more, fewer) in counts if more != fewer))
    return Standings(ordered, rounds)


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
    results = []
    for number, (contest, field_) in enumerate(groupby(places, lambda row: row[0]), 1):
        entries, table = list(field_), points_table(points, is_major=contest in majors)
        level = Counter(place for _, _, place in entries)
        results += [
            Result(number, eater, place, points_for(table, place, level[place]), contest)
            for _, eater, place in entries
        ]
    return results


def standings(season: Season) -> Standings:
    counted = Entry.objects.results().filter(
        contest__fixture__season=season, contest__fixture__is_final=False
    )
    rows = list(
        counted.order_by("contest__ended_at", "contest").values_list(
            "contest", "eater", "place", "eater__name", "contest__fixture__is_major"
        )
    )
    eaters = season.eaters.values_list("pk", "name")
    return _table(tuple(season.points), tuple(eaters), tuple(rows))


@lru_cache(maxsize=64)
def _table(
    points: tuple[int, ...],
    eaters: tuple[tuple[int, str], ...],
    rows: tuple[tuple[int, int, int | None, str, bool], ...],
) -> Standings:
    """Its callers share the table, so they must not change it."""
    names = dict(eaters) | {row[1]: row[3] for row in rows}
    majors = {row[0] for row in rows if row[4]}
    return tabulate(names, scored(points, (row[:3] for row in rows), majors))
