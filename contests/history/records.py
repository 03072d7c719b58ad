"""The record book. It is derived from results and never stored, so a void corrects all of it."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.db.models import F, Max, Window

from charts.pieces.amount import Amount
from contests.history.results import DISCIPLINE, PLAYED, Discipline, edition
from contests.models import Contest, Entry
from roster.models import League

BEST_TOTALS = 10


class Mark(NamedTuple):
    entry: int
    eater: int
    total: Amount


@dataclass(frozen=True)
class Record:
    discipline: Discipline
    marks: tuple[Mark, ...]
    """Each total that set or equalled the record, oldest first."""

    @property
    def total(self) -> Amount:
        return self.marks[-1].total

    @property
    def holders(self) -> list[Mark]:
        """Everyone who shares it, each as they first reached it."""
        first: dict[int, Mark] = {}
        for mark in self.marks:
            if mark.total == self.total:
                first.setdefault(mark.eater, mark)
        return list(first.values())


class RecordBook:
    def __init__(self, league: League) -> None:
        self._edition = edition(league)
        self.records = _records(league.pk, self._edition)

    def on(self, food: int) -> list[Record]:
        """One for each unit and length at which the food was eaten, the latest first."""
        return [record for record in reversed(self.records) if record.discipline.food == food]

    def held_by(self, eater: int) -> set[Discipline]:
        return {r.discipline for r in self.records if any(m.eater == eater for m in r.holders)}

    def best_totals(self, record: Record) -> tuple[int, ...]:
        """The ids of entries, best first and then earliest first."""
        return _best_totals(record.discipline, self._edition)


@lru_cache(maxsize=128)
def _records(league: int, _edition: Hashable) -> tuple[Record, ...]:
    standing = Window(Max("total"), partition_by=[F(name) for name in DISCIPLINE], order_by=PLAYED)
    # Only a winning total can be a record, which leaves a tenth of the rows to sort.
    tops = dict(
        Entry.objects.results()
        .filter(contest__league=league, place=1)
        .annotate(standing=standing)
        .filter(total=F("standing"))
        .values_list("contest", "total")
    )
    # Whoever lost an eat-off ate as much as the winner.
    rows = (
        Entry.objects.filter(contest__in=tops, total__in=tops.values(), place__isnull=False)
        .order_by(*PLAYED, "place", "seat")
        .values_list("contest", "pk", "eater", "total", *DISCIPLINE)
    )
    marks = defaultdict(list)
    for contest, entry, eater, total, *discipline in rows:
        if total == tops[contest]:
            marks[Discipline(*discipline)].append(Mark(entry, eater, total))
    return tuple(Record(discipline, tuple(found)) for discipline, found in marks.items())


@lru_cache(maxsize=512)
def _best_totals(discipline: Discipline, _edition: Hashable) -> tuple[int, ...]:
    like = Contest(food_id=discipline.food, unit=discipline.unit, minutes=discipline.minutes)
    best = Entry.objects.comparable_with(like).order_by("-total", *PLAYED, "place", "seat")
    return tuple(best.values_list("pk", flat=True)[:BEST_TOTALS])
