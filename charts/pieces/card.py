"""The action deck."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from charts.pieces.amount import parse_whole, plain
from charts.pieces.faults import Faults, RuleError, quoted

DECK_SIZE = 101
ROWS = 25
EVENT_CARD = "EVENT"


class Mod(int):
    """Grades up (plus) or down (minus). MAX and MIN count further than any rating reaches."""

    __slots__ = ()

    @classmethod
    def parse(cls, value: object) -> "Mod":
        text = plain(value).upper()
        if text in _LIMITS:
            return _LIMITS[text]
        try:
            steps = parse_whole(text, -23, 23)
        except RuleError:
            steps = 0
        if not steps:
            raise RuleError(f"{quoted(value)} is not a MOD: use +1 to +23, -1 to -23, MAX or MIN.")
        return cls(steps)

    def __str__(self) -> str:
        return "MAX" if self == MAX else "MIN" if self == MIN else f"{int(self):+}"


MAX, MIN = Mod(24), Mod(-24)
_LIMITS = {"MAX": MAX, "MIN": MIN}


@dataclass(frozen=True, slots=True)
class Card:
    event: int
    eat: int
    mod: Mod

    @classmethod
    def read(cls, entries: Mapping[str, object]) -> Self:
        faults = Faults()
        with faults.at(column="event"):
            event = parse_whole(entries.get("event"), 1, 100)
        with faults.at(column="eat"):
            eat = parse_whole(entries.get("eat"), 1, ROWS)
        with faults.at(column="mod"):
            mod = Mod.parse(entries.get("mod"))
        faults.raise_any()
        return cls(event, eat, mod)

    def to_json(self) -> dict[str, Any]:
        return {"event": self.event, "eat": self.eat, "mod": str(self.mod)}


@dataclass(frozen=True)
class Deck:
    """The cards by number. None is the EVENT card, which has nothing on it to read."""

    cards: tuple[Card | None, ...]

    @classmethod
    def read(cls, rows: Iterable[str | Mapping[str, object]]) -> Self:
        faults = Faults()
        cards: list[Card | None] = []
        for number, row in enumerate(rows, 1):
            with faults.at(number):
                if isinstance(row, str) and row != EVENT_CARD:
                    raise RuleError(f"{quoted(row)} is not a card.")
                cards.append(None if isinstance(row, str) else Card.read(row))
        faults.raise_any()
        if len(cards) != DECK_SIZE:
            raise RuleError(f"The deck needs {DECK_SIZE} cards, and this has {len(cards)}.")
        if (count := cards.count(None)) != 1:
            raise RuleError(f"The deck needs exactly one EVENT card, and this has {count}.")
        return cls(tuple(cards))

    @cached_property
    def numbered(self) -> tuple[Card, ...]:
        """The hundred cards that have entries."""
        return tuple(card for card in self.cards if card)

    def to_json(self) -> list[Any]:
        return [card.to_json() if card else EVENT_CARD for card in self.cards]
