"""How far one press of a button plays."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import islice

from contests.engine.game import Game
from contests.engine.setup import Setup


class Step(StrEnum):
    CARD = "card"
    TURN = "turn"
    MINUTE = "minute"
    END = "end"


def play(setup: Setup, deal: Iterable[int], drawn: int, step: Step) -> Game:
    """The game one step on from `drawn` cards. It holds no card from beyond that point."""
    if step is Step.CARD:
        return Game(setup, islice(deal, drawn + 1))
    whole = Game(setup, deal)
    if step is Step.END:
        return whole
    return Game(setup, whole.cards[: _stop(whole, drawn, step)])


def _stop(whole: Game, drawn: int, step: Step) -> int:
    count, minute = 0, 0
    for turn in whole.turns:
        if count > drawn and (step is Step.TURN or turn.minute != minute):
            break
        count, minute = count + len(turn.draws), turn.minute
    return count
