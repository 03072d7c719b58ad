"""Who backed whom, and who has scored. Everything here is public, so it reads revealed picks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Lower

from charts.queries import compiled
from contests.engine.places import rank
from contests.models import Stage
from contests.seasons.models import Fixture, Season
from contests.seasons.picks.models import Pick

_RIGHT = Q(fixture__contest__stage=Stage.FINISHED, entry__place=1)


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    picks: str
    right: str
    points: str


@dataclass(frozen=True, slots=True)
class Backed:
    """One eater in one contest, with everyone who backed them."""

    eater: str
    pays: str
    backers: str
    scored: bool


def picks_table(season: Season) -> list[Row]:
    picks = Pick.objects.revealed().standing().filter(fixture__season=season)
    lines = list(
        picks.values_list("user__username")
        .annotate(
            made=Count("pk"),
            right=Count("pk", filter=_RIGHT),
            points=Sum("pays", filter=_RIGHT, default=0),
        )
        .order_by("-points", Lower("user__username"))
    )
    places = rank([points for *_, points in lines])
    return [
        Row(place, name, str(made), str(right), f"{points:.2f}")
        for place, (name, made, right, points) in zip(places, lines, strict=True)
    ]


def who_backed_whom(fixtures: Sequence[Fixture]) -> dict[int, list[Backed]]:
    """By contest: those who scored, and then from the favourite down."""
    backed = defaultdict(list)
    for pk, eater, pays, _, backers, right in _backers([fixture.pk for fixture in fixtures]):
        backed[pk].append(Backed(eater, str(pays), ", ".join(backers), bool(right)))
    return backed


@compiled
def _backers(fixtures: Sequence[int]) -> QuerySet[Pick, tuple[Any, ...]]:
    return (
        Pick.objects.revealed()
        .filter(fixture__in=fixtures)
        .values_list("fixture", "entry__name", "pays", "entry__seat")
        .annotate(
            backers=ArrayAgg("user__username", order_by="user__username"),
            right=Count("pk", filter=_RIGHT),
        )
        .order_by("-right", "pays", "entry__seat")
    )
