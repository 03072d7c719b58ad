"""What happened in one eater's turn, filled in card by card."""

from dataclasses import dataclass
from enum import StrEnum

from charts.pieces.amount import Amount
from charts.pieces.card import Mod
from charts.pieces.event import Event
from charts.pieces.grade import Grade
from charts.pieces.push import Push


class Purpose(StrEnum):
    MOD = "mod"
    EAT = "eat"
    EVENT_CARD = "event card"
    EVENT = "event"
    PUSH = "push"
    HUNDREDTHS = "hundredths"
    BURNED = "burned"


@dataclass(frozen=True, slots=True)
class DrawnEvent:
    """One look-up on an event chart."""

    chart: str
    number: int
    event: Event


@dataclass(frozen=True, slots=True)
class Cell:
    column: Grade
    row: int
    amount: Amount

    def __str__(self) -> str:
        return f"{self.column.name}{self.row}"


class Turn:
    """One eater's turn. Defaults are class attributes, since most turns set few of them."""

    mod: Mod | None = None
    rated_column: Grade | None = None
    """The column from the rating alone, before any `grades` effect."""
    column: Grade | None = None
    row = 0
    amount: Amount | None = None
    """What the minute counts for: the cell after `pace` effects, or the push's replacement."""
    paces: tuple[int, ...] = ()
    drawn_events: tuple[DrawnEvent, ...] = ()
    adjustment: Amount = 0
    push: Push | None = None
    replaced: Cell | None = None
    """The cell first read, when the push moved it."""
    hundredths: Amount = 0
    total: Amount | None = None
    """The eater's total once this turn is over, and None until then."""

    def __init__(self, seat: int, minute: int) -> None:
        self.seat = seat
        self.minute = minute
        self.draws: list[tuple[int, Purpose]] = []

    @property
    def pushed(self) -> Amount:
        """What goes in the PUSH column."""
        return self.push.units + self.hundredths if self.push else 0

    @property
    def first_cell(self) -> Cell | None:
        """The cell that the EAT card gave."""
        if self.replaced or self.column is None or self.amount is None:
            return self.replaced
        return Cell(self.column, self.row, self.amount)
