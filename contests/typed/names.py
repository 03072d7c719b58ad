"""Finds the eater whom a typed name means."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.text import get_text_list

from charts.names import fold, without_nickname
from charts.pieces.faults import RuleError, quoted
from charts.queries import compiled
from roster.models import Eater, League

_MOST_NAMED = 4


class Names:
    def __init__(self, league: League, seated: Collection[int] = ()) -> None:
        """Part of a name, such as a surname, means one of those `seated` before anyone else."""
        self._league, self._seated_ids = league, seated
        self._names = dict(_by_key(league.pk))

    def active(self, most: int) -> Iterable[str]:
        return self._league.eaters.active().order_by("key").values_list("name", flat=True)[:most]

    @cached_property
    def _seated(self) -> set[str]:
        return set(
            self._league.eaters.filter(pk__in=self._seated_ids).values_list("key", flat=True)
        )

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {key: _words(key) for key in self._names}

    def has(self, text: str) -> bool:
        """Whether it is someone's whole name."""
        return fold(text) in self._names

    def find(self, text: str) -> str | None:
        """The eater's whole name, or None if it is nobody's."""
        if name := self._names.get(key := fold(text)):
            return name
        typed = _words(key)
        fitting = [each for each, words in self._words.items() if typed and typed <= words]
        whole = [each for each in fitting if _words(without_nickname(each)) == typed]
        found = whole or [each for each in fitting if each in self._seated] or fitting
        if len(found) > 1:
            some = [self._names[each] for each in found[:_MOST_NAMED]]
            choices = get_text_list([*some, *["others"][: len(found) > _MOST_NAMED]], "or")
            raise RuleError(f"{quoted(text)} could be {choices}. Type the whole name.")
        return self._names[found[0]] if found else None

    def nearest(self, text: str) -> str | None:
        """The name that this may be a misspelling of."""
        key = fold(text)
        # Few typing slips are in the first letter, and a large roster is slow to compare.
        alike = {without_nickname(each): each for each in self._names if each[:1] == key[:1]}
        close = get_close_matches(key, alike, n=1, cutoff=0.8)
        return self._names[alike[close[0]]] if close else None


@compiled
def _by_key(league: int) -> QuerySet[Eater, tuple[str, str]]:
    return Eater.objects.filter(league=league).order_by("key").values_list("key", "name")


def _words(key: str) -> set[str]:
    return set(re.findall(r"\w+", key))
