"""What careers and the record book share: results, and the events in which they compare."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, QuerySet, Sum

from charts.queries import compiled
from contests.models import Contest, Entry
from contests.models.entry import EntryQuerySet
from roster.models import League

PLAYED = ("contest__ended_at", "contest_id")
DISCIPLINE = ("contest__food", "contest__unit", "contest__minutes")


class Discipline(NamedTuple):
    """Totals compare only within one of these."""

    food: int
    unit: str
    minutes: int


def edition(league: League) -> Hashable:
    """Changes whenever the league's results do, so it can key a cache of what follows from them."""
    # Each finish, void or correction raises the sum. The time tells apart a league restored from
    # a backup and played on to the same figures.
    return tuple(_edition(league.pk))


@compiled
def _edition(league: int) -> QuerySet[Contest, Any]:
    over = Contest.objects.filter(league=league).over().order_by().values_list("league")
    return over.annotate(over=Count("*"), revisions=Sum("revision"), at=Max("touched_at"))


def shown(ids: Iterable[int]) -> EntryQuerySet:
    """As `with_contests`, each under the eater's present name."""
    return with_contests(ids).annotate(eater_name=F("eater__name"))


def with_contests(ids: Iterable[int]) -> EntryQuerySet:
    """These entries with what a table row needs."""
    about = (
        "name",
        "stage",
        "draw_count",
        "date",
        "year_only",
        "source",
        "reenacts",
        "food",
        "food_name",
        "unit",
        "minutes",
    )
    return (
        Entry.objects.filter(pk__in=ids)
        .select_related("contest")
        .only("eater", "place", "total", "status", *(f"contest__{name}" for name in about))
    )
