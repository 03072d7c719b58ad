"""Two people editing one thing: neither may overwrite the other without knowing."""

from collections.abc import Mapping
from typing import TypeAlias

Values: TypeAlias = Mapping[str, str]


class ClashError(Exception):
    """Someone else changed the same values first. `theirs` holds what they saved."""

    def __init__(self, theirs: Values) -> None:
        super().__init__(theirs)
        self.theirs = theirs


def merge(stored: Values, seen: Values, typed: Values) -> dict[str, str]:
    """The values to save: those that the editor changed from what they saw, and no others."""
    changed = {
        key: value
        for key, value in typed.items()
        if value not in {seen.get(key, ""), stored.get(key, "")}
    }
    if theirs := {k: stored.get(k, "") for k in changed if stored.get(k, "") != seen.get(k, "")}:
        raise ClashError(theirs)
    return changed
