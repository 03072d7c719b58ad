"""Puts calls into words, from the script."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from typing import Any

from charts.pieces.amount import format_amount
from contests.commentary.call import Call, Fact
from contests.commentary.words import listed
from contests.engine.game import Game
from contests.engine.line import Line

LONGEST = 120


@dataclass(frozen=True)
class Part:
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
    kind: Part(**part)
    for name in ("opening", "turns", "events", "race", "field", "chase", "result", "reports")
    for kind, part in _read(name).items()
}


class Voice:
    def __init__(self, game: Game, names: Sequence[str], salt: str = "") -> None:
        self._names = names
        self._salt = salt
        self._food = {"food": game.food.name, "unit": game.food.unit}

    def say(self, call: Call, take: int = 0) -> str:
        """Successive takes go through all of a kind's wordings before any comes again."""
        part = SCRIPT[call.kind]
        facts = self._food | {name: self._spoken(fact) for name, fact in call.facts.items()}
        wording = self._pick(part.says, take)
        text = wording.format_map(facts)
        if len(text) - len(facts.get("story", "")) > LONGEST:
            return min((each.format_map(facts) for each in part.says), key=len)
        if part.asides:
            longer = f"{text} {self._pick(ASIDES[part.asides], take)}"
            return longer if len(longer) <= LONGEST else text
        return text

    def _pick(self, wordings: list[str], take: int) -> str:
        shuffled = sorted(wordings, key=lambda each: sha256((self._salt + each).encode()).digest())
        return shuffled[take % len(shuffled)]

    def _spoken(self, fact: Fact) -> str:
        if isinstance(fact, str):
            return fact
        if isinstance(fact, int):
            return format_amount(fact)
        return listed(
            [self._names[line.seat] for line in ([fact] if isinstance(fact, Line) else fact)]
        )
