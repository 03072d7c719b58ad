"""Merges two people's edits to one thing, so that neither overwrites the other unknowingly."""

from collections.abc import Mapping
from typing import TypeAlias

Values: TypeAlias = Mapping[str, str]


class ClashError(Exception):
    """Someone else changed the same values first. `theirs` holds what they saved."""

    def __init__(self, theirs: Values) -> None:
        super().__init__(theirs)
        self.theirs = theirs


def edits(seen: Values, typed: Values) -> dict[str, str]:
    """The values in `typed` that differ from those in `seen`."""
    return {key: value for key, value in typed.items() if value != seen.get(key, "")}


def merge(stored: Values, seen: Values, typed: Values) -> dict[str, str]:
    """The user's edits that are not stored yet. Raises `ClashError` if another's came first."""
    changed = edits(stored, edits(seen, typed))
    if theirs := {k: stored.get(k, "") for k in changed if stored.get(k, "") != seen.get(k, "")}:
        raise ClashError(theirs)
    return changed
