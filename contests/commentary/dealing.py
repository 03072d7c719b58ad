"""Shares the jokes out, so that a season hears none more than twice.

Each list of jokes is dealt into six hands, and a season's contests take the hands in turn. Lines
written for one food or eater go by how often the season has seen that food or eater.
"""

from collections.abc import Sequence
from zlib import crc32

from charts.names import fold
from contests.commentary.briefing import Briefing, Profile
from contests.commentary.script import FOODS, founder

HANDS = 6
MOST_HEARINGS = 2
ROUND = HANDS * MOST_HEARINGS
"""No joke is heard in more than `MOST_HEARINGS` of this many contests running."""


class Hand:
    """The jokes that one contest may use."""

    def __init__(self, briefing: Briefing, food: str, salt: str) -> None:
        self._salt = crc32(salt.encode())
        self._number = self._salt if briefing.hand is None else briefing.hand
        self._serving = briefing.serving % ROUND
        self._food = FOODS.get(fold(food), {}) if self._serving < MOST_HEARINGS else {}

    def shuffled(self, wordings: Sequence[str]) -> list[str]:
        """In an order that is particular to the contest."""
        return sorted(wordings, key=lambda each: crc32(each.encode()) * (self._salt | 1) % 65521)

    def share(self, jokes: Sequence[str]) -> list[str]:
        """Each list starts at another hand, so that the short ones do not all favour the first."""
        first = (self._number + crc32(jokes[0].encode())) % HANDS if jokes else 0
        return self.shuffled(jokes[first::HANDS])

    def for_food(self, use: str) -> Sequence[str]:
        """A second serving gets the later half, which the first is least likely to have used."""
        lines = self._food.get(use, [])
        return lines[(len(lines) + 1) // 2 :][::-1] if self._serving else lines


def own_note(name: str, profile: Profile) -> str | None:
    """An eater's starts go round their character and then each line written for them.

    Returns the line that is due, "" when the character is, and None when nothing is.
    """
    lines = founder(name, profile.character)
    notes = ["", *(lines.notes if lines else [None, None])]
    starts = profile.starts % ROUND
    return notes[starts % len(notes)] if starts < MOST_HEARINGS * len(notes) else None


def own_praise(name: str, profile: Profile) -> list[str]:
    lines = founder(name, profile.character)
    return [lines.doing_well] if lines and profile.starts % ROUND < MOST_HEARINGS else []
