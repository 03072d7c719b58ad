"""The eaters still free in a draft, for the room's page."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from html import escape
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils.safestring import SafeString, mark_safe

from charts.contents import LoadedFood
from charts.queries import compiled
from contests.models import Contest, Entry
from contests.seasons.stables.board import Board
from contests.seasons.stables.strategy import value
from roster.eaters import grid
from roster.eaters.forecasts import Rated
from roster.models import Eater

_STRENGTHS = 3


class Past(NamedTuple):
    contests: int = 0
    wins: int = 0
    podiums: int = 0

    def __str__(self) -> str:
        counts = zip(self, ("contest", "win", "podium"), strict=True)
        told = [f"{count} {word}{pluralize(count)}" for count, word in counts if count]
        return " · ".join(told) or "No contests yet"


@dataclass(frozen=True)
class FreeEater:
    eater: Eater
    points: int
    """What they can be expected to earn, in the contests that suit them best."""
    strengths: list[Rated]
    past: Past
    cells: SafeString
    """Their rating on each of the season's foods, as table cells."""

    @property
    def facts(self) -> SafeString:
        """Joined here, since a template is too slow for a long pool."""
        age = f"Age {self.eater.age} · " if self.eater.age else ""
        strengths = "".join(
            f"<span>{escape(rated.food.name)} <b>{rated.rating}</b></span> "
            for rated in self.strengths
        )
        return mark_safe(
            f"<small>{age}Expect {self.points} point{pluralize(self.points)}</small>"
            f'<small class="strengths">{strengths}</small><small>{self.past}</small>'
        )


@dataclass(frozen=True)
class Pool:
    menu: list[LoadedFood]
    """The season's foods."""
    rows: list[FreeEater]
    """The most valuable come first."""


def pool(board: Board, missed: Sequence[Contest]) -> Pool:
    """The past results leave out the contests that the visitor has `missed`."""
    outlook, forecaster = board.outlook, board.outlook.forecaster
    menu = [forecaster.box.foods[food] for food in dict.fromkeys(outlook.foods.values())]
    points = {pk: value(outlook.worths, pk, board.draft.starts_each) for pk in board.free()}
    pasts, rows = _pasts(list(points), missed), []
    for pk in sorted(points, key=points.__getitem__, reverse=True):
        eater = outlook.eaters[pk]
        ratings = filter(None, (forecaster.rated(eater, food) for food in menu))
        strengths = nlargest(_STRENGTHS, ratings, key=lambda rated: rated.strength)
        cells = grid.cells(forecaster, menu, eater, editable=False)
        rows.append(FreeEater(eater, round(points[pk]), strengths, pasts.get(pk, Past()), cells))
    return Pool(menu, rows)


def _pasts(eaters: Sequence[int], missed: Sequence[Contest]) -> dict[int, Past]:
    counted = _counted(eaters, [contest.pk for contest in missed])
    return {pk: Past(*counts) for pk, *counts in counted}


@compiled
def _counted(eaters: Sequence[int], missed: Sequence[int]) -> QuerySet[Entry, Any]:
    results = Entry.objects.results().filter(eater__in=eaters).exclude(contest__in=missed)
    return results.values_list("eater").annotate(
        Count("seat"),
        wins=Count("pk", filter=Q(place=1)),
        podiums=Count("pk", filter=Q(place__lte=3)),
    )
