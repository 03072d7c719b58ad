"""Finds names that may be one eater's. A person decides, as Julie and Juliet may be sisters."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from charts.names import fold, without_nickname
from charts.sheets.notes import Notes

_SHORTEST_WITH_A_TYPO = 8
_SUFFIXES = {"jr", "sr"}
_NOT_A_WORD = re.compile(r"[^\w ]")
_NOT_A_DIGIT = re.compile(r"\D")


@dataclass(frozen=True, slots=True)
class LookAlike:
    key: str
    name: str
    resembles: str
    joined: bool


class Names:
    """Which eater each of a file's names stands for.

    `counts` says how often each is written, `known` has the league's names by their keys, and
    `joined` has the keys of the look-alikes to merge with those that they resemble.
    """

    def __init__(
        self,
        counts: Mapping[str, int],
        known: Mapping[str, str],
        joined: Collection[str],
        notes: Notes,
    ) -> None:
        keys = {name: fold(name) for name in sorted(counts, key=lambda name: -counts[name])}
        self.spelt = {key: name for name, key in reversed(keys.items())} | dict(known)
        """By key: the league's spelling, or else the file's commonest."""
        uses = Counter[str]()
        for name, key in keys.items():
            uses[key] += counts[name]
            if name != self.spelt[key]:
                notes.add("Read as one name", f"{name} as {self.spelt[key]}")
        ranked = sorted(self.spelt, key=lambda k: (k not in known, -uses[k], len(k), k))
        self.alike = {key: other for key, other in look_alikes(ranked).items() if key not in known}
        self.look_alikes = [
            LookAlike(key, self.spelt[key], self.spelt[other], key in joined)
            for key, other in sorted(self.alike.items(), key=lambda pair: pair[::-1])
        ]
        # Each resembles an earlier one, so a chain of spellings ends up in one place.
        ends: dict[str, str] = {}
        for key, other in self.alike.items():
            if key in joined:
                ends[key] = ends.get(other, other)
        self.keys = {name: ends.get(key, key) for name, key in keys.items()}
        """The eater's key, by each name as it is written."""


def look_alikes(keys: Sequence[str]) -> dict[str, str]:
    """For each folded name that resembles an earlier one, the earliest such."""
    first_with: dict[str, int] = {}
    alike = {}
    for place, key in enumerate(keys):
        earliest = min(
            (first_with.setdefault(each, place) for each in _signatures(key)), default=place
        )
        if earliest < place:
            alike[key] = keys[earliest]
    return alike


@lru_cache(maxsize=20_000)
def _signatures(key: str) -> tuple[str, ...]:
    """The name's signatures, cached because every preview goes through the whole roster."""
    return tuple(_find_signatures(key))


def _find_signatures(key: str) -> Iterator[str]:
    """Strings that a respelt name would share, so that names need not be compared in pairs."""
    words = _NOT_A_WORD.sub("", without_nickname(key).replace("-", " ")).split()
    if not (words := [word for word in words if word not in _SUFFIXES]):
        return
    letters = "".join(words)
    yield letters
    yield " ".join(sorted(words))
    if _NOT_A_DIGIT.sub("", letters):  # Guest 11 is no misspelling of Guest 12.
        return
    if len(words) > 1:
        yield f"{words[0][:3]}*{words[-1]}"
    if len(letters) >= _SHORTEST_WITH_A_TYPO:
        yield from (letters[:n] + letters[n + 1 :] for n in range(len(letters)))
