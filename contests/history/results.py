"""What careers and the record book share: results, and the events in which they compare."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F

from contests.models import Entry
from contests.models.entry import EntryQuerySet

PLAYED = ("contest__ended_at", "contest_id")
DISCIPLINE = ("contest__food", "contest__unit", "contest__minutes")


class Discipline(NamedTuple):
    """Totals compare only within one of these."""

    food: int
    unit: str
    minutes: int


def shown(ids: Iterable[int]) -> EntryQuerySet:
    """These entries with what a table row needs, each under the eater's present name."""
    about = ("name", "date", "food", "food_name", "unit", "minutes")
    return (
        Entry.objects.filter(pk__in=ids)
        .select_related("contest")
        .only("eater", "place", "total", "status", *(f"contest__{name}" for name in about))
        .annotate(eater_name=F("eater__name"))
    )
