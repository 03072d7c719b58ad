"""The story of one off-season."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

from django.db.models import Count, Q, QuerySet

from charts.queries import compiled
from contests.models import Entry
from contests.seasons.models import CardChange, Champion, Season
from contests.seasons.offseason.card_changes import Told
from contests.seasons.stables.models import Stable
from contests.seasons.stables.models.stable import owners_in, shown_in
from roster.eaters.forecasts import Forecaster, Rated
from roster.models import Eater

MOVERS_SHOWN = 6
FOODS_SHOWN = 3
MOST_STORIES = 24
"""Of each kind. A roster of thousands has too many to read."""


@dataclass(frozen=True)
class Item(Told):
    stable: Stable | None
    """The eater's, when the season closed."""


@dataclass(frozen=True)
class Farewell:
    item: Item
    starts: int
    wins: int
    titles: int


@dataclass(frozen=True)
class Report:
    improved: int
    faded: int
    retired: int
    arrived: int
    surprises: list[Item]
    risers: list[Item]
    fallers: list[Item]
    in_stables: list[tuple[Stable, list[Item]]]
    farewells: list[Farewell]
    rookies: list[tuple[Item, list[Rated]]]

    @property
    def is_cut_short(self) -> bool:
        return max(self.retired, self.arrived) > MOST_STORIES


def report_on(season: Season) -> Report:
    by_place = sorted(shown_in(season), key=lambda each: (each.place or inf, each.pk))
    stables = {stable.pk: stable for stable in by_place}
    owners = {eater: stables[pk] for eater, pk in owners_in(season.pk)}
    items = [Item(change, owners.get(change.eater_id)) for change in _changes(season.pk)]
    aged, retired, rookies = (
        [item for item in items if item.change.kind == kind] for kind in CardChange.Kind
    )
    risers = [item for item in aged if item.way == "up"]
    fallers = [item for item in reversed(aged) if item.way == "down"]
    surprises = sorted((i for i in aged if i.story), key=lambda item: -abs(item.change.grades))
    return Report(
        improved=len(risers),
        faded=len(fallers),
        retired=len(retired),
        arrived=len(rookies),
        surprises=surprises[:MOST_STORIES],
        risers=risers[:MOVERS_SHOWN],
        fallers=fallers[:MOVERS_SHOWN],
        in_stables=[
            (stable, held)
            for stable in stables.values()
            if (held := [item for item in aged + retired if item.stable is stable])
        ],
        farewells=_farewells(retired)[:MOST_STORIES],
        rookies=_rookie_class(season, rookies)[:MOST_STORIES],
    )


def _farewells(retired: Sequence[Item]) -> list[Farewell]:
    """The greatest career comes first."""
    eaters = [item.change.eater_id for item in retired]
    records = {eater: (starts, wins) for eater, starts, wins in _starts_and_wins(eaters)}
    titles = Counter(_titles(eaters))
    farewells = [
        Farewell(item, *records.get(pk, (0, 0)), titles[pk])
        for item, pk in zip(retired, eaters, strict=True)
    ]
    return sorted(farewells, key=lambda each: (-each.titles, -each.wins, -each.starts))


def _rookie_class(season: Season, rookies: Sequence[Item]) -> list[tuple[Item, list[Rated]]]:
    """Each with the best foods of the card that they came with, the most promising first."""
    forecaster = Forecaster(season.league)
    cards = [
        (item, forecaster.card(Eater(ratings=item.change.ratings))[:FOODS_SHOWN])
        for item in rookies
    ]
    return sorted(cards, key=lambda card: -sum(rated.strength for rated in card[1]))


@compiled
def _changes(season: int) -> QuerySet[CardChange]:
    changes = CardChange.objects.filter(off_season=season).select_related("eater")
    return changes.defer("eater__ratings", "eater__career").order_by("-grades", "pk")


@compiled
def _starts_and_wins(eaters: Collection[int]) -> QuerySet[Entry, tuple[int, int, int]]:
    results = Entry.objects.results().filter(eater__in=eaters).values_list("eater")
    return results.annotate(starts=Count("pk"), wins=Count("pk", filter=Q(place=1)))


@compiled
def _titles(eaters: Collection[int]) -> QuerySet[Champion, int]:
    return Champion.objects.filter(eater__in=eaters).values_list("eater", flat=True)
