"""Puts remarks into words, from the script."""

from collections import Counter
from collections.abc import Iterator, Sequence

from charts.names import nickname, tidy
from charts.pieces.amount import format_amount
from contests.commentary.briefing import NO_BRIEFING, Briefing
from contests.commentary.dealing import Hand, own_praise
from contests.commentary.remark import Fact, Remark
from contests.commentary.script import ASIDES, SCRIPT
from contests.commentary.words import listed
from contests.engine.game import Game
from contests.engine.line import Line

LONGEST = 130
"""Not counting a story or a character, which are a league's own words."""

_PRAISE = {"hot", "leads", "won"}
"""The asides for an eater who is doing well."""


class Phrasing:
    def __init__(
        self, game: Game, names: Sequence[str], salt: str = "", briefing: Briefing = NO_BRIEFING
    ) -> None:
        self._names, self._briefing = names, briefing
        self._hand = Hand(briefing, game.food.name, salt)
        self._food = {"food": game.food.name, "unit": game.food.unit}

    def plainly(self, remark: Remark) -> str:
        """The remark with no joke."""
        return self._report(remark, self._facts(remark), Counter())

    def say(self, remark: Remark, heard: Counter[str]) -> str:
        """The remark in words, or nothing. `heard` counts the wordings used, and gains these.

        Something written for this eater or food comes first, then a joke, and then a report.
        """
        entry, facts, hand = SCRIPT[remark.kind], self._facts(remark), self._hand
        own = [remark.wording] if remark.wording else hand.for_food(remark.kind)
        asides = [each for each in self._own_asides(remark, entry.asides) if not heard[each]]
        jokes = own if asides else [*own, *hand.share(entry.jokes)]
        for wording, text in _filled([each for each in jokes if not heard[each]], facts):
            if _fits(text, facts):
                heard[wording] += 1
                return text
        if not entry.says:
            return ""
        text = self._report(remark, facts, heard)
        for aside in [*asides, *hand.share(ASIDES.get(entry.asides, ()))]:
            if not heard[aside] and _fits(longer := f"{text} {aside}", facts):
                heard[aside] += 1
                return longer
        return text

    def _report(self, remark: Remark, facts: dict[str, str], heard: Counter[str]) -> str:
        """The least used plain wording that fits, or else the shortest."""
        says = sorted(self._hand.shuffled(SCRIPT[remark.kind].says), key=lambda each: heard[each])
        fitting = (each for each in _filled(says, facts) if _fits(each[1], facts))
        wording, text = next(fitting, None) or min(_filled(says, facts), key=lambda e: len(e[1]))
        heard[wording] += 1
        return text

    def _own_asides(self, remark: Remark, use: str) -> Sequence[str]:
        who = remark.facts.get("who")
        if use in _PRAISE and isinstance(who, Line):
            praise = own_praise(who.name, self._briefing.profile(who.seat))
            return [*praise, *self._hand.for_food(use)]
        return self._hand.for_food(use)

    def _facts(self, remark: Remark) -> dict[str, str]:
        facts = self._food | {name: self._spoken(fact) for name, fact in remark.facts.items()}
        if not isinstance(who := remark.facts.get("who"), Line):
            return facts
        profile = self._briefing.profile(who.seat)
        about = {
            "name": who.name,
            "nickname": nickname(who.name),
            "town": tidy(profile.town.partition(",")[0]),
            "stable": profile.stable,
            "manager": profile.manager,
        }
        return {name: text for name, text in about.items() if text} | facts

    def _spoken(self, fact: Fact) -> str:
        if isinstance(fact, str):
            return fact
        if isinstance(fact, int):
            return format_amount(fact)
        return listed(
            [self._names[line.seat] for line in ([fact] if isinstance(fact, Line) else fact)]
        )


def _filled(wordings: Sequence[str], facts: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each wording with its text, but for those that need what this eater lacks, like a stable."""
    for wording in wordings:
        try:
            yield wording, wording.format_map(facts)
        except KeyError:
            continue


def _fits(text: str, facts: dict[str, str]) -> bool:
    return len(text) - len(facts.get("story") or facts.get("character", "")) <= LONGEST
