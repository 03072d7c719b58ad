"""The lines of the result form, as text: what was typed stays as it is until it can be read."""

from dataclasses import dataclass, fields
from itertools import zip_longest

from django.http import QueryDict

from charts.names import tidy
from charts.pieces.amount import Amount, format_amount, format_short, parse_amount, plain
from charts.pieces.faults import Faults, RuleError, quoted
from contests.engine.line import Status
from contests.models import Entry
from roster.eaters.rating.figures import read_total

GAP = "_"
"""Stands for a minute that was left empty between two others."""


@dataclass(frozen=True, slots=True)
class Row:
    eater: str = ""
    total: str = ""
    status: str = Status.FINISHED
    minutes: str = ""
    """Each minute's amount, with spaces between."""
    push: str = ""
    adjustment: str = ""

    @property
    def has_sheet(self) -> bool:
        return bool(self.minutes or self.push or self.adjustment)

    @property
    def has_result(self) -> bool:
        return bool(self.total) or self.has_sheet or self.status != Status.FINISHED


COLUMNS = [field.name for field in fields(Row)]


def sent_rows(data: QueryDict) -> list[Row]:
    """The lines that have anything on them."""
    sent = zip_longest(*(map(tidy, data.getlist(name)) for name in COLUMNS))
    rows = (
        Row(**{n: text for n, text in zip(COLUMNS, cells, strict=True) if text}) for cells in sent
    )
    return [row for row in rows if row.eater or row.has_result]


def put_rows(data: QueryDict, rows: list[Row]) -> None:
    for name in COLUMNS:
        data.setlist(name, [getattr(row, name) for row in rows])


def row_of(entry: Entry) -> Row:
    """Minutes make their own total, so it is left out, and changing one is all that it takes."""
    return Row(
        entry.eater.name,
        "" if entry.amounts else _text(entry.total),
        entry.status or Status.FINISHED,
        " ".join(map(format_short, entry.amounts or [])),
        _text(entry.push),
        _text(entry.adjustment),
    )


def _text(amount: Amount | None) -> str:
    return "" if amount is None else format_short(amount)


def read_amount(text: str, *, signed: bool = False) -> Amount:
    """As people write one: 22.5, 22,5 or 22½."""
    figure = plain(text)
    is_negative = figure.startswith("-")
    if is_negative and not signed:
        raise RuleError(f"{quoted(text)} is below zero.")
    hundredths = read_total(figure.removeprefix("-"), decimal_commas=False)
    if abs(hundredths - round(hundredths)) > 1e-6:
        raise RuleError(f"{quoted(text)} has more than two decimals.")
    return -round(hundredths) if is_negative else round(hundredths)


def read_into(entry: Entry, row: Row, minutes: int) -> None:
    """Give the entry the row's figures. Each fault names the row's column."""
    faults = Faults()
    if row.status not in set(Status):
        raise RuleError("Choose finished, withdrew or disqualified.")
    entry.status, entry.total = row.status, None
    entry.amounts = entry.push = entry.adjustment = None
    with faults.at(column="total"):
        entry.total = read_amount(row.total) if row.total else None
    if row.has_sheet:
        with faults.at(column="minutes"):
            entry.amounts = _read_minutes(row, minutes)
        with faults.at(column="push"):
            entry.push = read_amount(row.push) if row.push else None
        with faults.at(column="adjustment"):
            entry.adjustment = read_amount(row.adjustment, signed=True) if row.adjustment else None
    faults.raise_any()
    with faults.at(column="total"):
        entry.total = _total(entry)
    faults.raise_any()


def _read_minutes(row: Row, minutes: int) -> list[Amount]:
    texts = row.minutes.split()
    if not texts:
        raise RuleError("PUSH and ADJ go with each minute’s amount. Type those, or a total alone.")
    if len(texts) > minutes:
        raise RuleError(f"There are {len(texts)} amounts for {minutes} minutes.")
    if GAP in texts or (len(texts) < minutes and row.status == Status.FINISHED):
        raise RuleError(
            f"Minute {[*texts, GAP].index(GAP) + 1} is empty. "
            "Type 0 for a lost minute, or mark the eater as out."
        )
    return list(map(read_amount, texts))


def _total(entry: Entry) -> Amount:
    if not entry.amounts:
        if entry.total is None and entry.status == Status.WITHDREW:
            raise RuleError("An eater who withdraws keeps their total, so type it.")
        return entry.total or 0
    added = sum(entry.amounts) + (entry.push or 0) + (entry.adjustment or 0)
    if added < 0:
        raise RuleError("ADJ cannot take a total below zero.")
    if entry.total not in {None, added}:
        raise RuleError(
            f"The minutes, PUSH and ADJ add up to {format_amount(added)}, not {entry.total_text}. "
            "Mend one of them, or clear the total."
        )
    return parse_amount(format_amount(added))  # A sum can be past the limit too.
