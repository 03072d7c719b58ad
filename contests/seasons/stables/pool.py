"""The eaters still free in a draft, for the room's page."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from charts.contents import LoadedFood
from contests.seasons.models import Season
from contests.seasons.stables.outlook import Outlook
from roster.eaters import grid
from roster.models import Eater


@dataclass(frozen=True)
class Pool:
    menu: list[LoadedFood]
    """The season's foods."""
    rows: list[tuple[Eater, SafeString]]
    """Each eater with their ratings as table cells, the most valuable first."""


def pool(season: Season) -> Pool:
    outlook = Outlook(season)
    menu = [outlook.forecaster.box.foods[food] for food in dict.fromkeys(outlook.foods.values())]

    def value(pk: int) -> float:
        best = sorted((worth.get(pk, 0) for worth in outlook.worths), reverse=True)
        return sum(best[: season.draft.starts_each])

    eaters = [outlook.eaters[pk] for pk in sorted(outlook.undrafted(), key=value, reverse=True)]
    return Pool(
        menu, [(e, grid.cells(outlook.forecaster, menu, e, editable=False)) for e in eaters]
    )
