"""Puts remarks into words, from the script."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from typing import Any

from charts.pieces.amount import format_amount
from contests.commentary.remark import Fact, Remark
from contests.commentary.words import listed
from contests.engine.game import Game
from contests.engine.line import Line

LONGEST = 120


@dataclass(frozen=True)
class ScriptEntry:
    says: list[str]
    tone: str = ""
    asides: str = ""
    """The jokes that may follow. They claim nothing about the contest."""


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(
        (files("contests.commentary") / "script" / f"{name}.toml").read_text("utf-8")
    )


ASIDES: dict[str, list[str]] = _read("asides")
SCRIPT = {
    kind: ScriptEntry(**entry)
    for name in ("opening", "turns", "events", "race", "field", "last_minute", "result", "reports")
    for kind, entry in _read(name).items()
}


class Phrasing:
    def __init__(self, game: Game, names: Sequence[str], salt: str = "") -> None:
        self._names = names
        self._salt = salt
        self._food = {"food": game.food.name, "unit": game.food.unit}

    def say(self, remark: Remark, variant: int = 0) -> str:
        """The remark in words. Successive variants use all its wordings before any repeats."""
        entry = SCRIPT[remark.kind]
        facts = self._food | {name: self._spoken(fact) for name, fact in remark.facts.items()}
        wording = self._choose(entry.says, variant)
        text = wording.format_map(facts)
        if len(text) - len(facts.get("story", "")) > LONGEST:
            return min((each.format_map(facts) for each in entry.says), key=len)
        if entry.asides:
            longer = f"{text} {self._choose(ASIDES[entry.asides], variant)}"
            return longer if len(longer) <= LONGEST else text
        return text

    def _choose(self, wordings: list[str], variant: int) -> str:
        shuffled = sorted(wordings, key=lambda each: sha256((self._salt + each).encode()).digest())
        return shuffled[variant % len(shuffled)]

    def _spoken(self, fact: Fact) -> str:
        if isinstance(fact, str):
            return fact
        if isinstance(fact, int):
            return format_amount(fact)
        return listed(
            [self._names[line.seat] for line in ([fact] if isinstance(fact, Line) else fact)]
        )
