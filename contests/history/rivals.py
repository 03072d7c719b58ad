"""Head to head: who finished ahead when two eaters sat at the same table."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Q, QuerySet
from django.db.models.expressions import CombinedExpression
from django.db.models.functions import Coalesce

from charts.queries import compiled
from contests.history.results import PLAYED, shown
from contests.models import Entry
from roster.models import Eater

PER_PAGE = 20

_UNPLACED = 1000
"""A disqualified eater is behind all who placed, and level with another such."""


class Score(NamedTuple):
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def met(self) -> int:
        return self.ahead + self.behind + self.level

    @classmethod
    def of(cls, leads: list[int]) -> "Score":
        return cls(sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0))


class Meeting(NamedTuple):
    own: Entry
    theirs: Entry
    lead: int


@dataclass(frozen=True)
class Rivalry:
    score: Score
    page: Page[tuple[int, int, int]]
    meetings: list[Meeting]


def places_ahead(own: str, theirs: str) -> CombinedExpression:
    """By how much the place in the field named `own` beat the one in `theirs`."""
    return Coalesce(theirs, _UNPLACED) - Coalesce(own, _UNPLACED)


def _opposing(eater: int) -> QuerySet[Entry, Any]:
    """Others' results in this eater's contests. `lead` is how many places the eater was ahead."""
    return (
        Entry.objects.results()
        .filter(contest__entries__eater=eater)
        .exclude(eater=eater)
        .annotate(lead=places_ahead("contest__entries__place", "place"))
    )


def _tallied(opposing: QuerySet[Entry, Any]) -> QuerySet[Entry, Any]:
    rows = opposing.values_list("eater").annotate(
        met=Count("*"),
        ahead=Count("pk", filter=Q(lead__gt=0)),
        behind=Count("pk", filter=Q(lead__lt=0)),
    )
    return rows.order_by("-met", "eater")


def _scores(rows: Iterable[tuple[int, int, int, int]]) -> dict[int, Score]:
    return {pk: Score(ahead, behind, met - ahead - behind) for pk, met, ahead, behind in rows}


def most_met(eater: Eater, most: int) -> list[tuple[Eater, Score]]:
    """A page of them at most."""
    scores = _scores(_most_met(eater.pk)[:most])
    rivals = {rival.pk: rival for rival in _named(scores)}
    return [(rivals[pk], score) for pk, score in scores.items()]


@compiled
def _most_met(eater: int) -> QuerySet[Entry, Any]:
    return _tallied(_opposing(eater))[:PER_PAGE]


@compiled
def _named(eaters: Collection[int]) -> QuerySet[Eater]:
    return Eater.objects.only("name").filter(pk__in=eaters)


def against(eater: Eater, rivals: list[Eater]) -> list[tuple[Eater, Score]]:
    scores = _scores(_tallied(_opposing(eater.pk).filter(eater__in=rivals)))
    return [(rival, scores.get(rival.pk, Score())) for rival in rivals]


def rivalry(eater: Eater, rival: Eater, page_number: str | None) -> Rivalry:
    met = _opposing(eater.pk).filter(eater=rival).order_by(*PLAYED).reverse()
    rows = list(met.values_list("contest__entries", "pk", F("lead")))
    leads = [lead for _, _, lead in rows]
    page = Paginator(rows, PER_PAGE).get_page(page_number)
    entries = shown([pk for own, theirs, _ in page for pk in (own, theirs)]).in_bulk()
    return Rivalry(
        Score.of(leads),
        page,
        [Meeting(entries[own], entries[theirs], lead) for own, theirs, lead in page],
    )
