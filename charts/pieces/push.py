"""The push chart, on which each eater draws once more after eating the last minute."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from charts.pieces.amount import Amount, format_short, parse_amount, plain
from charts.pieces.bands import BandChart, Row
from charts.pieces.faults import Fault, RuleError, quoted
from charts.pieces.grade import Grade


@dataclass(frozen=True, slots=True)
class Push:
    """One result on a push chart, such as +2 or LEFT."""

    units: Amount = 0
    hundredths: bool = False
    left: bool = False
    top: bool = False

    @classmethod
    def parse(cls, value: object) -> Self:
        text = "".join(plain(value).upper().split())
        if text == "NONE":
            return cls()
        if text == "+#":
            return cls(hundredths=True)
        if text in {"LEFT", "TOP", "LEFT+TOP"}:
            return cls(left="LEFT" in text, top="TOP" in text)
        try:
            return cls(units=parse_amount(text))
        except RuleError:
            legend = "none, +#, a number like +2, TOP, LEFT or LEFT+TOP"
            message = f"{quoted(value)} is not a push result: use {legend}."
            raise RuleError(Fault(message, column="result")) from None

    def __str__(self) -> str:
        if self.moves:
            return "+".join(["LEFT"] * self.left + ["TOP"] * self.top)
        return "+#" if self.hundredths else f"+{format_short(self.units)}" if self.units else "none"

    @property
    def moves(self) -> bool:
        return self.left or self.top

    def land(self, column: Grade, row: int) -> tuple[Grade, int, bool]:
        """The cell that the last minute now reads, and whether a card is drawn for hundredths."""
        if not self.moves:
            return column, row, self.hundredths
        column, row = column.better(self.left), 1 if self.top else row
        # Ruling: the bonus is earned even by an eater who was on A1 already.
        return column, row, column is Grade.A and row == 1

    def to_json(self) -> dict[str, Any]:
        return {"result": str(self)}


PushChart: TypeAlias = BandChart[Push]


def read_push_chart(rows: Iterable[Row]) -> PushChart:
    return BandChart.read(rows, lambda row: Push.parse(row.get("result")))
