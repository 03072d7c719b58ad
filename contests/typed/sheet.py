"""A typed result on the rulebook's score sheet. Whatever was not typed is left blank."""

from collections.abc import Iterator, Sequence

from charts.pieces.amount import Amount, format_amount, format_signed
from contests.engine.sheet import CellText, Column, Kind
from contests.models import Entry

_SIGNED = (Kind.PUSH, Kind.ADJ)


def figures(entry: Entry, heads: Sequence[Column]) -> Iterator[Amount | None]:
    amounts = entry.amounts or []
    others = {Kind.PUSH: entry.push, Kind.ADJ: entry.adjustment, Kind.TOTAL: entry.total}
    for head in heads:
        if head.kind is Kind.MINUTE:
            yield amounts[head.minute - 1] if head.minute <= len(amounts) else None
        elif head.kind is Kind.CUM:
            yield sum(amounts[: head.minute]) if amounts else None
        else:
            yield others[head.kind]


def cells(entry: Entry, heads: Sequence[Column]) -> list[CellText]:
    return list(map(_cell, heads, figures(entry, heads)))


def _cell(head: Column, amount: Amount | None) -> CellText:
    if amount is None:
        return CellText()
    if head.kind in _SIGNED:
        return CellText(format_signed(amount) if amount else "–")
    return CellText(format_amount(amount))
