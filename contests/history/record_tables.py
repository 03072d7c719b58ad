"""The record book's rows, ready for a page."""

from dataclasses import dataclass

from charts.contents import Contents, LoadedFood
from charts.names import fold
from charts.pieces.amount import Amount, format_signed
from contests.engine.places import rank
from contests.history.records import Record, RecordBook
from contests.history.results import shown
from contests.models import Entry


@dataclass(frozen=True)
class Standing:
    food: LoadedFood
    holders: list[Entry]


@dataclass(frozen=True)
class Story:
    holders: list[Entry]
    progression: list[tuple[str, Entry]]
    """Newest first, each with what it did to the record."""
    best: list[tuple[int, Entry]]


def standing_records(book: RecordBook, box: Contents) -> list[Standing]:
    entries = shown([mark.entry for record in book.records for mark in record.holders]).in_bulk()
    return [
        Standing(food, [entries[mark.entry] for mark in record.holders])
        for food in sorted(box.foods.values(), key=lambda food: fold(food.name))
        for record in book.on(food.id)
    ]


def unclaimed(book: RecordBook, box: Contents) -> list[LoadedFood]:
    return [food for food in box.menu if not book.on(food.id)]


def story(book: RecordBook, record: Record) -> Story:
    ids = book.best_totals(record)
    entries = shown([*ids, *(mark.entry for mark in record.marks)]).in_bulk()
    best = [entries[pk] for pk in ids]
    progression = []
    before = None
    for mark in record.marks:
        progression.append((_gain(before, mark.total), entries[mark.entry]))
        before = mark.total
    return Story(
        holders=[entries[mark.entry] for mark in record.holders],
        progression=progression[::-1],
        best=list(zip(rank([entry.total for entry in best]), best, strict=True)),
    )


def _gain(before: Amount | None, total: Amount) -> str:
    if before is None:
        return "First"
    return "Equalled" if total == before else format_signed(total - before)
