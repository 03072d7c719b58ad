"""What a scorekeeper sends, and the questions that come back in place of a doubtful card."""

import re
from dataclasses import dataclass
from typing import Self

from charts.pieces.faults import quoted

START, TAKE_BACK, RESHUFFLE = "start", "back", "reshuffle"
"""The presses that are not a card."""

_CARD = re.compile(r"(event|[0-9]{1,3})(?: card ([0-9]{1,3}))?( reshuffled)?( last)?")


@dataclass(frozen=True)
class Answer:
    """A button under a question. Its `press` is sent in place of the one that was questioned."""

    label: str
    press: str


# These are for the page's own queue, and ask nothing of the contest.
ENTER_AGAIN = Answer("A slip: enter it again", "again")
DROP = Answer("Leave it out", "drop")
ANYWAY = Answer("Enter them after it", "anyway")
DROP_ALL = Answer("Leave them out", "drop all")
FOR_THE_PAGE = frozenset(answer.press for answer in (ENTER_AGAIN, DROP, ANYWAY, DROP_ALL))


class QuestionError(Exception):
    """The press changed nothing, and those behind it must wait for the answer."""

    def __init__(self, text: str, detail: str, *answers: Answer) -> None:
        super().__init__(text)
        self.text, self.detail, self.answers = text, detail, answers


@dataclass(frozen=True)
class CardPress:
    """A card by its top number, with the answers given so far: `57 card 12 reshuffled last`."""

    top: int | None
    """None for the EVENT card."""
    card: int | None = None
    """Which of the deck's cards is meant, where several have this top number."""
    reshuffled: bool = False
    last: bool = False
    """The scorekeeper knows that it ends the contest."""

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _CARD.fullmatch(text.strip().lower())):
            raise QuestionError(
                f"{quoted(text)} is not a card.",
                "Enter the number at the top of the card, or EVENT.",
                ENTER_AGAIN,
                DROP,
            )
        top, card, reshuffled, last = match.groups()
        return cls(
            None if top == "event" else int(top),
            int(card) if card else None,
            reshuffled=bool(reshuffled),
            last=bool(last),
        )

    def __str__(self) -> str:
        top = "event" if self.top is None else self.top
        card = "" if self.card is None else f" card {self.card}"
        return f"{top}{card}{' reshuffled' * self.reshuffled}{' last' * self.last}"
