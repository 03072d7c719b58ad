"""Rookies' names, hometowns and characters."""

import random
from collections import Counter
from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass

from charts.names import fold, without_nickname
from charts.pieces.faults import RuleError
from contests.seasons.offseason.careers.word_lists import read_words

LONGEST_NAME = 60
_TRIES = 500
_FUSSY_TRIES = 12
_MOVED_AWAY, _DOUBLE_BARRELLED = 0.15, 0.1
_APT_WEIGHT = 4


@dataclass(frozen=True)
class Identity:
    name: str
    hometown: str
    character: str


def name_forms(name: str) -> set[str]:
    """Folded, with and without its nickname. A new nickname does not make a new name."""
    return {fold(name), fold(without_nickname(name))}


class Inventor:
    """Invents one class of rookies, unlike each other and unlike those who came before."""

    def __init__(
        self,
        roster: Iterable[str],
        taken_names: Container[str],
        taken_characters: Iterable[str],
        rng: random.Random,
    ) -> None:
        self._taken_names, self._rng = taken_names, rng
        self._uses = Counter(taken_characters)
        self._names: set[str] = set()
        self._name_parts: set[str] = set()
        for name in roster:
            self._note(name)

    def invent(self, traits: Collection[str]) -> Identity:
        """`traits` are the tables of words/characters.toml that are true of the rookie's card."""
        character, nickname = self._character(traits)
        name, hometown = self._name_and_hometown(nickname)
        self._uses[character] += 1
        self._note(name)
        return Identity(name, hometown, character)

    def _note(self, name: str) -> None:
        self._names |= name_forms(name)
        self._name_parts |= _parts(name)

    def _character(self, traits: Collection[str]) -> tuple[str, str]:
        """One of the least used that fit, and the nickname that goes with it, if it has one."""
        choices = []
        for trait in ("anyone", *traits):
            table = read_words("characters")[trait]
            lines = [(line, "") for line in table["plain"]]
            lines += [(line, nickname) for nickname, line in table["nicknamed"].items()]
            choices += lines * (1 if trait == "anyone" else _APT_WEIGHT)
        fewest = min(self._uses.get(line, 0) for line, _ in choices)
        return self._rng.choice([each for each in choices if self._uses.get(each[0], 0) == fewest])

    def _name_and_hometown(self, nickname: str) -> tuple[str, str]:
        """The first tries also avoid every first and last name on the roster."""
        rng, regions = self._rng, list(read_words("names").values())
        for tries in range(_TRIES):
            region, other = rng.choice(regions), rng.choice(regions)
            first, last = rng.choice(region["first"]), rng.choice(region["last"])
            if rng.random() < _DOUBLE_BARRELLED or tries > 2 * _FUSSY_TRIES:
                if (second := rng.choice(other["last"])) == last or " " in last + second:
                    continue
                last = f"{last}-{second}"
            name = f"{first} “{nickname}” {last}" if nickname else f"{first} {last}"
            familiar = tries < _FUSSY_TRIES and _parts(name) & self._name_parts
            if not familiar and len(name) <= LONGEST_NAME and self._is_free(name):
                return name, rng.choice((other if rng.random() < _MOVED_AWAY else region)["towns"])
        raise RuleError("No unused name could be found for a rookie.")

    def _is_free(self, name: str) -> bool:
        return not any(
            form in self._names or form in self._taken_names for form in name_forms(name)
        )


def _parts(name: str) -> set[str]:
    return set(without_nickname(name).replace("-", " ").split())
