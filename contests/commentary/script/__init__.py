"""All the announcer's words, read from the files in this folder."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from charts.names import fold, without_nickname

_PARTS = "opening turns events race field last_minute result reports people season"


@dataclass(frozen=True)
class ScriptEntry:
    says: Sequence[str] = ()
    """Plain reports. A kind without any goes unsaid once the contest's jokes for it are spent."""
    jokes: Sequence[str] = ()
    tone: str = ""
    asides: str = ""
    """Which jokes may follow a plain report. They claim nothing about the contest."""


@dataclass(frozen=True)
class Founder:
    """Lines written for one of the starter box's eaters."""

    cue: str
    """Words from the character that the lines play on."""
    notes: Sequence[str]
    doing_well: str


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))


SCRIPT = {
    kind: ScriptEntry(**entry) for name in _PARTS.split() for kind, entry in _read(name).items()
}
ASIDES: dict[str, list[str]] = _read("asides")
FOODS: dict[str, dict[str, list[str]]] = {fold(name): it for name, it in _read("foods").items()}
FOUNDERS = {name: Founder(**lines) for name, lines in _read("founders").items()}


def founder(name: str, character: str) -> Founder | None:
    """None for anyone else, and for a founder whose character a league has rewritten."""
    lines = FOUNDERS.get(without_nickname(name))
    return lines if lines and lines.cue in character else None
