"""The eaters still free in a draft, for the room's page."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from charts.contents import LoadedFood
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import value
from roster.eaters import grid
from roster.models import Eater


@dataclass(frozen=True)
class Pool:
    menu: list[LoadedFood]
    """The season's foods."""
    rows: list[tuple[Eater, SafeString]]
    """Each eater with their ratings as table cells, the most valuable first."""


def pool(outlook: Outlook, starts_each: int) -> Pool:
    menu = [outlook.forecaster.box.foods[food] for food in dict.fromkeys(outlook.foods.values())]
    free = sorted(outlook.undrafted(), key=lambda pk: -value(outlook.worths, pk, starts_each))
    eaters = [outlook.eaters[pk] for pk in free]
    return Pool(
        menu, [(e, grid.cells(outlook.forecaster, menu, e, editable=False)) for e in eaters]
    )
