"""The hall of fame. It is derived from closed seasons and never stored, so a void corrects it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from contests.history.finishes import Tally, all_time_table, by_manager, finishes
from contests.models import Entry
from contests.seasons.models import Award, Champion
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
    closed = league.seasons.filter(is_partial=False).exclude(closed_at=None)
    titles = _by_eater(Champion.objects.filter(season__in=closed))
    awards = _by_eater(Award.objects.filter(season__in=closed, kind=Award.Kind.EATER))
    wins = _by_eater(Entry.objects.results().filter(contest__fixture__season__in=closed, place=1))
    eaters = league.eaters.filter(pk__in=titles | awards | wins).only(
        "league", "name", "hometown", "retired"
    )
    candidates = []
    for eater in eaters.order_by("key"):
        deeds = {"title": titles[eater.pk], "award": awards[eater.pk], "win": wins[eater.pk]}
        fame = sum(CRITERIA[deed] * count for deed, count in deeds.items())
        candidates.append(Candidate(eater, fame, *deeds.values()))
    candidates.sort(key=lambda each: -each.fame)
    members = [each for each in candidates if each.fame >= CRITERIA["needed"]]
    contenders = [each for each in candidates[len(members) :] if not each.eater.retired]
    managers = [
        tally
        for _, _, tally in all_time_table(finishes(league), by_manager)
        if len(tally.titles) >= CRITERIA["manager_titles"]
    ]
    return Hall(members, contenders[:CONTENDERS], managers)


def _by_eater(rows: QuerySet[Any]) -> Counter[int]:
    return Counter(dict(rows.order_by().values_list("eater").annotate(Count("pk"))))
