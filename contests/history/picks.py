"""The winners that people have backed."""

from typing import Any

from django.db.models import QuerySet

from charts.queries import compiled
from contests.models import Stage
from contests.seasons.picks.models import Pick, PickQuerySet

BEST_PICKS = 5


def right_picks(league: int) -> PickQuerySet:
    return Pick.objects.filter(
        fixture__season__league=league, fixture__contest__stage=Stage.FINISHED, entry__place=1
    )


@compiled
def best_picks(league: int, user: int) -> QuerySet[Pick, Any]:
    """Those that paid most, and of equals the latest."""
    picks = right_picks(league).filter(user=user).order_by("-pays", "-fixture")
    contest = ("fixture__contest__name", "fixture__contest__draw_count")
    about = ("entry__eater", "entry__eater__name", *contest)
    rows: QuerySet[Pick, Any] = picks.values("pays", "fixture", "fixture__season__name", *about)
    return rows[:BEST_PICKS]
