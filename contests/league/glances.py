"""Leagues at a glance: what is on, who leads and what is next.

The count of queries does not grow with the leagues, but for a season that has just changed.
"""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Max, OuterRef, QuerySet, Subquery, Sum, prefetch_related_objects

from charts.queries import compiled
from contests.models import Contest, Stage
from contests.seasons.models import Season
from contests.seasons.standings import standings
from roster.models import Eater, League

_RUNNING = Contest.objects.filter(league=OuterRef("pk"), stage=Stage.RUNNING).order_by(
    "-started_at", "-pk"
)
_COMING = Contest.objects.filter(league=OuterRef("pk"), stage__in=[Stage.SCHEDULED, Stage.LOCKED])
_PLAYED = Contest.objects.filter(league=OuterRef("pk"), stage=Stage.FINISHED).order_by("-ended_at")


@dataclass(frozen=True)
class Lead:
    season: Season
    names: list[str]
    points: str
    """Empty once the season is over, when the names are its champions."""


@dataclass(frozen=True)
class Glance:
    league: League
    on: Contest | None
    next: Contest | None
    last: Contest | None
    """The latest that can be replayed."""
    lead: Lead | None
    is_hidden: bool
    """The visitor has missed a result, so there is no `lead`."""


@compiled
def _latest(leagues: Collection[int]) -> QuerySet[League, tuple[Any, ...]]:
    """Each league's id, the ids of the contests for its tile, and its latest season's."""

    def first(contests: QuerySet[Contest], value: str = "pk") -> Subquery:
        return Subquery(contests.values(value)[:1])

    return League.objects.filter(pk__in=leagues).values_list(
        "pk",
        first(_RUNNING),
        first(_COMING.order_by("date", "starts_at", "pk")),
        first(_PLAYED.filter(draw_count__gt=0)),
        first(_PLAYED.filter(fixture__isnull=False), "fixture__season"),
    )


def glances(leagues: Sequence[League], hidden: Collection[int]) -> list[Glance]:
    rows = _latest([league.pk for league in leagues])
    found = {pk: (ids, season) for pk, *ids, season in rows}
    contests = {c.pk: c for c in _contests([pk for ids, _ in found.values() for pk in ids if pk])}
    leads = _leads([season for pk, (_, season) in found.items() if season and pk not in hidden])

    def glance(league: League) -> Glance:
        ids, season = found[league.pk]
        on, following, last = map(contests.get, ids)
        return Glance(league, on, following, last, leads.get(season), league.pk in hidden)

    return [glance(league) for league in leagues if league.pk in found]


def _leads(season_ids: list[int]) -> dict[int, Lead]:
    seasons = _seasons(season_ids)
    prefetch_related_objects([s for s in seasons if not s.under_way], "champions")
    editions = {pk: rest for pk, *rest in _editions([s.pk for s in seasons if s.under_way])}
    tops = {s: _leaders(s, (*editions.get(s.pk, ()), *s.points)) for s in seasons if s.under_way}
    names = dict(_names([pk for ids, _ in tops.values() for pk in ids]))
    leads = [Lead(s, [names[pk] for pk in ids], points) for s, (ids, points) in tops.items()]
    leads += [Lead(s, list(map(str, s.champions.all())), "") for s in seasons if not s.under_way]
    return {lead.season.pk: lead for lead in leads if lead.names}


@lru_cache(maxsize=512)
def _leaders(season: Season, _edition: Hashable) -> tuple[list[int], str]:
    """Kept, since the standings' own cache still reads every result to learn that it is fresh."""
    leaders = standings(season).leaders
    return [row.key for row in leaders], leaders[0].points_text if leaders else ""


@compiled
def _contests(ids: Collection[int]) -> QuerySet[Contest]:
    return Contest.objects.filter(pk__in=ids)


@compiled
def _seasons(ids: Collection[int]) -> QuerySet[Season]:
    return Season.objects.filter(pk__in=ids)


@compiled
def _editions(seasons: Collection[int]) -> QuerySet[Contest, Any]:
    changes = Contest.objects.filter(fixture__season__in=seasons).values_list("fixture__season")
    return changes.annotate(Sum("revision"), Max("touched_at"))


@compiled
def _names(eaters: Collection[int]) -> QuerySet[Eater, tuple[int, str]]:
    return Eater.objects.filter(pk__in=eaters).values_list("pk", "name")
