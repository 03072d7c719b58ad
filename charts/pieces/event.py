"""One entry of an event chart: a line of story and its effect."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from charts.pieces.amount import (
    Amount,
    format_short,
    parse_amount,
    parse_whole,
    plain,
)
from charts.pieces.bands import Row
from charts.pieces.faults import Fault, Faults, RuleError, quoted

LONGEST_STORY = 500


class Effect(StrEnum):
    NONE = "none"
    CHART = "chart"
    GRADES = "grades"
    PACE = "pace"
    UNITS = "units"
    PERCENT = "percent"
    WITHDRAW = "withdraw"
    DISQUALIFY = "disqualify"


_WHOLE_AMOUNTS = {Effect.GRADES: (-99, 99), Effect.PACE: (0, 1000), Effect.PERCENT: (-1000, 1000)}
_TAKES = {
    Effect.CHART: {"chart"},
    Effect.GRADES: {"amount", "minutes"},
    Effect.PACE: {"amount", "minutes"},
    Effect.UNITS: {"amount"},
    Effect.PERCENT: {"amount"},
}


@dataclass(frozen=True, slots=True)
class Event:
    text: str
    effect: Effect
    amount: int = 0
    """Hundredths for `units`; otherwise columns or percent."""
    minutes: int | None = None
    chart: str = ""

    @classmethod
    def read(cls, row: Row) -> Self:
        effect = _read_effect(row.get("effect"))
        takes = _TAKES.get(effect, set())
        faults = Faults(
            Fault(f"The effect “{effect}” takes no {column}; leave it empty.", column=column)
            for column in ("amount", "minutes", "chart")
            if column not in takes and plain(row.get(column))
        )
        text, chart = (str(row.get(key) or "").strip() for key in ("text", "chart"))
        amount, minutes = 0, None
        if not 0 < len(text) <= LONGEST_STORY:
            faults.append(Fault(f"Tell the story in 1 to {LONGEST_STORY} letters.", column="text"))
        if effect is Effect.CHART and not chart:
            faults.append(Fault("Name the chart to draw on next.", column="chart"))
        with faults.at(column="amount"):
            if effect is Effect.UNITS:
                amount = parse_amount(row.get("amount"), signed=True)
            elif effect in _WHOLE_AMOUNTS:
                amount = parse_whole(row.get("amount"), *_WHOLE_AMOUNTS[effect])
        with faults.at(column="minutes"):
            if "minutes" in takes and plain(row.get("minutes")):
                minutes = parse_whole(row["minutes"], 1, 999)
        faults.raise_any()
        return cls(text, effect, amount, minutes, chart)

    def adjustment(self, total: Amount) -> Amount:
        """What this adds to the ADJ column. A deduction stops at a total of zero."""
        if self.effect is Effect.UNITS:
            return max(self.amount, -total)
        if self.effect is Effect.PERCENT:
            size = total * abs(self.amount) // 100
            return size if self.amount > 0 else -min(size, total)
        return 0

    def describe(self) -> str:
        """The effect in words."""
        size = abs(self.amount)
        minutes = "this minute" if self.minutes == 1 else f"for {self.minutes} minutes"
        lasting = minutes if self.minutes else "to the end"
        columns = f"{size} column{'s' * (size != 1)} {'worse' if self.amount < 0 else 'better'}"
        sign = "−" if self.amount < 0 else "+"
        return {
            Effect.NONE: "No effect",
            Effect.CHART: f"Draw on the {self.chart} chart",
            Effect.GRADES: f"{columns} {lasting}",
            Effect.PACE: f"{size}% pace {lasting}" if size else f"Eats nothing {lasting}",
            Effect.UNITS: f"{sign}{format_short(size)} on the total",
            Effect.PERCENT: f"{sign}{size}% of the total",
            Effect.WITHDRAW: "Withdraws; the total stands",
            Effect.DISQUALIFY: "Disqualified",
        }[self.effect]

    def to_json(self) -> dict[str, Any]:
        amount = format_short(self.amount) if self.effect is Effect.UNITS else str(self.amount)
        extras = {"amount": amount, "minutes": self.minutes, "chart": self.chart}
        takes = _TAKES.get(self.effect, set())
        taken = {key: value for key, value in extras.items() if key in takes and value}
        return {"text": self.text, "effect": self.effect.value, **taken}


def _read_effect(value: object) -> Effect:
    try:
        return Effect(plain(value).lower())
    except ValueError:
        message = f"{quoted(value)} is not an effect: use {', '.join(Effect)}."
        raise RuleError(Fault(message, column="effect")) from None
