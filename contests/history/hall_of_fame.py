"""The hall of fame. It is derived from closed seasons and never stored, so a void corrects it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

from django.db.models import Count, QuerySet

from charts.queries import compiled
from contests.history.finishes import Tally, all_time_table, by_manager, finishes
from contests.models import Entry
from contests.seasons.models import Award, Champion, Season
from roster.models import Eater, League

CRITERIA = {"title": 10, "award": 5, "win": 1, "needed": 30, "manager_titles": 3}
"""The fame that each deed earns an eater, the fame needed, and the titles that a manager needs."""
CONTENDERS = 5


@dataclass(frozen=True)
class Candidate:
    eater: Eater
    fame: int
    titles: int
    awards: int
    wins: int


@dataclass(frozen=True)
class Hall:
    members: list[Candidate]
    contenders: list[Candidate]
    """The nearest of those who are still eating."""
    managers: list[Tally]


def hall_of_fame(league: League) -> Hall:
    rows = _titles(league.pk), _awards(league.pk), _wins(league.pk)
    titles, awards, wins = (Counter(dict(each)) for each in rows)
    fame = Counter[int]()
    for deed, counts in zip(("title", "award", "win"), (titles, awards, wins), strict=True):
        fame.update({pk: CRITERIA[deed] * count for pk, count in counts.items()})
    retired = set(_retired(league.pk))
    inside = {pk for pk, earned in fame.items() if earned >= CRITERIA["needed"]}
    outside = {pk: fame[pk] for pk in fame.keys() - inside - retired}
    least = min(nlargest(CONTENDERS, outside.values()), default=0)
    near = [pk for pk, earned in outside.items() if earned >= least]
    candidates = [
        Candidate(eater, fame[eater.pk], titles[eater.pk], awards[eater.pk], wins[eater.pk])
        for eater in _eaters([*inside, *near])
    ]
    candidates.sort(key=lambda each: -each.fame)
    members, contenders = candidates[: len(inside)], candidates[len(inside) :]
    managers = [
        tally
        for _, _, tally in all_time_table(finishes(league), by_manager)
        if len(tally.titles) >= CRITERIA["manager_titles"]
    ]
    return Hall(members, contenders[:CONTENDERS], managers)


def _by_eater(deeds: QuerySet[Any], season: str, league: int) -> QuerySet[Any, Any]:
    """How many each eater has. `season` is the path from a deed to its season."""
    closed = Season.objects.filter(league=league, is_partial=False).exclude(closed_at=None)
    counted = deeds.filter(**{f"{season}__in": closed}).order_by()
    rows: QuerySet[Any, Any] = counted.values_list("eater").annotate(Count("pk"))
    return rows


@compiled
def _titles(league: int) -> QuerySet[Champion, Any]:
    return _by_eater(Champion.objects.all(), "season", league)


@compiled
def _awards(league: int) -> QuerySet[Award, Any]:
    return _by_eater(Award.objects.filter(kind=Award.Kind.EATER), "season", league)


@compiled
def _wins(league: int) -> QuerySet[Entry, Any]:
    return _by_eater(Entry.objects.results().filter(place=1), "contest__fixture__season", league)


@compiled
def _retired(league: int) -> QuerySet[Eater, int]:
    return Eater.objects.filter(league=league, retired=True).values_list("pk", flat=True)


@compiled
def _eaters(ids: Collection[int]) -> QuerySet[Eater]:
    return (
        Eater.objects.filter(pk__in=ids).only("name", "hometown", "retired", "face").order_by("key")
    )
