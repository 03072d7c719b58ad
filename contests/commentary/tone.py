"""Whether an amount deserves a cheer or a sigh, whatever is usual for the eater."""

from charts.pieces.amount import Amount
from charts.pieces.card import ROWS
from charts.pieces.grade import Grade
from contests.commentary.board import Leaderboard
from contests.engine.game import Game
from contests.engine.line import Line


def is_impressive(game: Game, before: Leaderboard, line: Line, amount: Amount) -> bool:
    """A minute at the leader's pace and above the middle of the chart, by someone not far back.

    An eater in the last two places may well be last when the minute ends.
    """
    behind = sum(total < before.totals[line] for total in before.totals.values())
    return (
        amount * before.minute >= before.top
        and amount > game.food.amount(Grade.L, ROWS // 2 + 1)
        and behind >= min(2, len(before.totals) - 1)
    )


def is_poor(before: Leaderboard, amount: Amount) -> bool:
    """Below the field's average minute."""
    return amount * before.minute * len(before.totals) < sum(before.totals.values())
