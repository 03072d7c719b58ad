"""What the keypad shows: whose card is next, the last card, and the latest events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import cached_property

from charts.pieces.card import DECK_SIZE
from contests.engine import meaning
from contests.engine.game import Game
from contests.engine.passes import pass_start
from contests.engine.turn import Purpose
from contests.keypad import reading
from contests.keypad.presses import CardPress
from contests.models import Contest

_AHEAD = 24
_EVENT_STAYS = 6
"""For how many more cards an event stays on the keypad."""
_PURPOSES = {
    Purpose.MOD: "MOD card, for the column",
    Purpose.EAT: "EAT card, for the row",
    Purpose.EVENT: "Card for the event chart",
    Purpose.PUSH: "Card for the push chart",
    Purpose.HUNDREDTHS: "Card for the push’s hundredths",
}


@dataclass
class Display:
    contest: Contest
    game: Game
    shown: int
    """How many cards had been drawn when the page last heard, so that it misses no event."""

    @cached_property
    def _recent(self) -> list[meaning.Drawn]:
        after = min(self.shown, len(self.game.cards) - _EVENT_STAYS - 1)
        return list(meaning.draws(self.game, after))

    def last(self) -> dict[str, object] | None:
        if not self._recent:
            return None
        drawn = self._recent[-1]
        return {
            "top": drawn.face.event if drawn.face else "EVENT",
            "name": self._name(drawn),
            "meaning": "" if drawn.purpose is Purpose.EVENT else drawn.meaning,
        }

    def events(self) -> list[dict[str, object]]:
        return [
            {"number": drawn.number, "name": self._name(drawn), "meaning": drawn.meaning}
            for drawn in self._recent
            if drawn.purpose is Purpose.EVENT
        ]

    @cached_property
    def prompts(self) -> list[dict[str, str]]:
        """The next card's prompt, then those that follow whatever numbers come.

        With these a page on a slow link prompts for cards that the site has not seen yet, and
        needs no rules of its own. They hold until the EVENT card comes.
        """
        cards, minutes = self.game.cards, self.contest.minutes
        deck = self.game.setup.charts.deck.cards
        any_number = next(card for card, face in enumerate(deck) if face)
        ahead = Game(self.game.setup, cards + [any_number] * _AHEAD)
        coming = list(meaning.draws(ahead, after=len(cards)))
        prompts = []
        for drawn in coming:
            if drawn.turn.minute > max(minutes, coming[0].turn.minute):
                break  # The amounts decide who is in an eat-off's next minute.
            prompts.append(self._prompt(drawn))
            if drawn.purpose not in {Purpose.MOD, Purpose.EAT}:
                break
        return prompts

    def _prompt(self, drawn: meaning.Drawn) -> dict[str, str]:
        minute, minutes, before = drawn.turn.minute, self.contest.minutes, drawn.number - 1
        when = f"Minute {minute} of {minutes}"
        if minute > minutes:
            when = f"Eat-off, minute {minute - minutes}"
        reshuffles = self.contest.reshuffles
        if before and before not in reshuffles and pass_start(before, reshuffles) == before:
            when = f"The deck is used up: shuffle all {DECK_SIZE}"
        return {"when": when, "who": self._name(drawn), "what": _PURPOSES[drawn.purpose]}

    def _name(self, drawn: meaning.Drawn) -> str:
        return self.game.lines[drawn.turn.seat].name

    def for_script(self) -> dict[str, object]:
        """With `faces`, the page asks which card is meant while it is still in the hand.

        Where its waiting presses may have changed what is left, it offers `everyFace` instead.
        """
        deck = self.game.setup.charts.deck.cards
        seen = reading.seen_in_pass(self.game, self.contest.reshuffles)
        every = self._faces_by_top(range(len(deck)))
        return {
            "prompts": self.prompts,
            "faces": self._faces_by_top(card for card in range(len(deck)) if card not in seen),
            "everyFace": {top: faces for top, faces in every.items() if len(faces) > 1},
            "left": DECK_SIZE - len(seen),
        }

    def _faces_by_top(self, cards: Iterable[int]) -> dict[int, list[tuple[str, str]]]:
        """For each top number among these cards, the label and the press of each face."""
        deck = self.game.setup.charts.deck.cards
        by_top = defaultdict(list)
        for card in cards:
            if face := deck[card]:
                by_top[face.event].append(card)
        return {
            top: [
                (label, str(CardPress(top, card)))
                for card, label in reading.tell_apart(self.game, sharing).items()
            ]
            for top, sharing in by_top.items()
        }
