"""The announcer's inputs: the totals to beat, and remarks that are not yet put into words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from charts.pieces.amount import Amount
from contests.engine.line import Line

Fact: TypeAlias = Amount | str | Line | Sequence[Line]
"""A number is always an amount: counts and places come already in words."""


@dataclass(frozen=True)
class Marks:
    """The totals to beat, from the contests that finished before this one and still count."""

    record: Amount | None
    bests: tuple[Amount | None, ...]
    """Each seat's personal best."""
    salt: str
    """Anything public and particular to the contest. It decides which wordings are used."""
    counts: bool = True
    """Whether its totals can stand as records. If not, it has none to beat."""
    earlier: tuple[tuple[int, "Marks"], ...] = ()
    """Those that another result has replaced, each with how many cards had been drawn by then."""

    def at(self, drawn: int) -> "Marks":
        """The marks as they stood when that card was drawn."""
        return next((marks for until, marks in self.earlier if drawn <= until), self)


class Remark:
    """One thing to say: its kind, for which the script has wordings, and the facts to fill in."""

    def __init__(self, kind: str, wording: str = "", /, **facts: Fact) -> None:
        self.kind = kind
        self.wording = wording
        """One that was written for this eater, in place of the script's."""
        self.facts = facts


Remarks: TypeAlias = Iterator[Remark]
