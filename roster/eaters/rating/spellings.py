"""Finds names that may be one eater's. It never merges them: Julie and Juliet may be sisters."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from charts.names import without_nickname

_SHORTEST_WITH_A_TYPO = 8
_SUFFIXES = {"jr", "sr"}
_NOT_A_WORD = re.compile(r"[^\w ]")
_NOT_A_DIGIT = re.compile(r"\D")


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
