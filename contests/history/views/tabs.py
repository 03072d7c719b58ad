"""Which of the pages under Records a league has any use for."""

from typing import Any

from django.db.models import QuerySet

from charts.queries import compiled
from contests.seasons.models import Champion
from contests.seasons.stables.models import Stable
from roster.models import League


def tabs(league: League) -> dict[str, bool]:
    return {
        "stables": bool(_any_stable(league.pk)),
        "hall": bool(_any_champion(league.pk)),
    }


@compiled
def _any_stable(league: int) -> QuerySet[Stable, Any]:
    return Stable.objects.filter(season__league=league).order_by().values_list("pk")[:1]


@compiled
def _any_champion(league: int) -> QuerySet[Champion, Any]:
    return Champion.objects.filter(season__league=league).order_by().values_list("pk")[:1]
