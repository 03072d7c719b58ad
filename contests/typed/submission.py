"""A result as a host gives it: read and placed, but not yet saved."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import QuerySet

from charts.pieces.faults import RuleError
from charts.queries import compiled
from contests.engine.line import Status
from contests.engine.setup import SMALLEST_FIELD
from contests.models import Contest, Entry
from contests.typed.display import eat_off_winners, level_at_the_top
from contests.typed.lines import LARGEST_TYPED_FIELD, TypedLine, places
from roster.models import Eater


@dataclass(frozen=True)
class Submission:
    name: str
    day: date
    entries: list[Entry]
    """From `seats_for`, with their figures, and placed by `give_places`."""
    began: datetime | None = None
    """When play began, if that is known. Picks made before then stand."""
    year_only: bool = False


def stored_entries(contest: Contest) -> list[Entry]:
    entries = _with_eaters(contest.pk) if contest.pk else []
    for entry in entries:
        entry.contest = contest
    return entries


@compiled
def _with_eaters(contest: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(contest=contest).select_related("eater")
    return entries.defer("eater__career").order_by("seat")


def seats_for(stored: Sequence[Entry], eaters: Sequence[Eater]) -> list[Entry]:
    """An entry for each eater. Whoever has a seat keeps it, with its picks and its stable.

    A file may have given a contest's winner alone, and that result can be corrected as it is.
    """
    smallest = 1 if [entry.total is not None for entry in stored] == [True] else SMALLEST_FIELD
    if not smallest <= len(eaters) <= LARGEST_TYPED_FIELD:
        sizes = f"{smallest} to {LARGEST_TYPED_FIELD}"
        raise RuleError(f"A result has {sizes} eaters with a total, not {len(eaters)}.")
    kept = {entry.eater_id: entry for entry in stored}
    free = max((entry.seat + 1 for entry in stored), default=0)
    entries = []
    for eater in eaters:
        if eater.pk in kept:
            entry = copy(kept[eater.pk])
        else:
            entry, free = Entry(eater=eater, seat=free), free + 1
        if not entry.name:
            entry.name, entry.hometown, entry.face = eater.name, eater.hometown, eater.face
        entries.append(entry)
    return entries


def give_places(entries: Sequence[Entry], stored: Sequence[Entry], won: Collection[str]) -> None:
    """`won` has the keys of those who won an eat-off.

    A tie that an imported file settled stays settled for as long as the same eaters are in it.
    """
    settled = {entry.eater_id: entry.place for entry in stored}
    level = level_at_the_top(entries)
    is_same_eat_off = set(won) == {entry.eater.key for entry in eat_off_winners(stored)}

    def claim(entry: Entry) -> int | None:
        is_same_tie = _on(entry.total, entries) == _on(entry.total, stored)
        if is_same_tie and (is_same_eat_off or not level or entry.total != level[0].total):
            return settled[entry.eater_id]
        return 1 if entry in level and entry.eater.key in won else None

    lines = [TypedLine(e.eater_id, e.total or 0, Status(e.status), claim(e)) for e in entries]
    for entry, place in zip(entries, places(lines), strict=True):
        entry.place = place


def _on(total: int | None, entries: Sequence[Entry]) -> set[tuple[int, str]]:
    return {(entry.eater_id, entry.status) for entry in entries if entry.total == total}
