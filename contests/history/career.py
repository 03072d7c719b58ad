"""One eater's results, summed up."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.utils.safestring import SafeString

from charts.names import fold
from charts.pieces.amount import Amount
from charts.queries import compiled
from contests.history.records import RecordBook
from contests.history.results import DISCIPLINE, PLAYED, with_contests
from contests.history.trend import RECENT, trend
from contests.models import Entry
from roster.models import Eater

PER_PAGE = 10
PODIUM = 3


class Start(NamedTuple):
    entry: int
    place: int | None
    total: Amount
    discipline: tuple[Any, ...]
    """Equal to a `Discipline`, and quicker to make."""


class Best(NamedTuple):
    entry: Entry
    is_record: bool


@dataclass(frozen=True)
class Career:
    starts: int
    wins: int
    podiums: int
    records: int
    bests: list[Best]
    page: Page[int]
    results: list[tuple[Entry, str]]
    """The page's entries, each with its share of the winning total."""
    trend: SafeString | None


def career(eater: Eater, book: RecordBook, page_number: str | None) -> Career:
    starts = [Start(row[0], row[1], row[2], row[3:]) for row in _starts(eater.pk)]
    placed = [start for start in starts if start.place]
    bests = _bests(placed)
    recent = [start.entry for start in placed[-RECENT:]]
    page = Paginator([start.entry for start in reversed(starts)], PER_PAGE).get_page(page_number)
    wanted = [*page, *recent, *(start.entry for start in bests)]
    entries = {entry.pk: entry for entry in _in_their_fields(wanted)}
    held = book.held_by(eater.pk)
    return Career(
        starts=len(starts),
        wins=sum(start.place == 1 for start in starts),
        podiums=sum((start.place or 0) <= PODIUM for start in placed),
        records=len(held),
        bests=sorted(
            (Best(entries[start.entry], start.discipline in held) for start in bests),
            key=lambda best: fold(best.entry.contest.food_name),
        ),
        page=page,
        results=[(entries[pk], _share_text(entries[pk])) for pk in page],
        trend=trend([(entries[pk].contest.date_text, _share(entries[pk])) for pk in recent]),
    )


@compiled
def _starts(eater: int) -> QuerySet[Entry, tuple[Any, ...]]:
    results = Entry.objects.filter(eater=eater).results().order_by(*PLAYED)
    return results.values_list("pk", "place", "total", *DISCIPLINE)


def _bests(placed: list[Start]) -> list[Start]:
    bests: dict[tuple[Any, ...], Start] = {}
    for start in placed:
        if start.total > bests.setdefault(start.discipline, start).total:
            bests[start.discipline] = start
    return list(bests.values())


@compiled
def _in_their_fields(ids: list[int]) -> QuerySet[Any]:
    field = Entry.objects.filter(contest=OuterRef("contest")).values("contest")
    winning = field.filter(place=1).annotate(top=Max("total")).values("top")
    size = field.annotate(size=Count("*")).values("size")
    return with_contests(ids).annotate(winning=Subquery(winning), field_size=Subquery(size))


def _share(entry: Any) -> float:
    """Percent of the winning total, which has no unit and so compares across foods."""
    return 100 * entry.total / entry.winning if entry.winning else 100


def _share_text(entry: Entry) -> str:
    # Rounded down, so that only a winning total reads 100%.
    return f"{int(_share(entry))}%" if entry.place else ""
