"""One eater's line of a typed result, and the places that follow from a field of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from charts.pieces.amount import Amount
from contests.engine.line import Status
from contests.engine.places import rank

LARGEST_TYPED_FIELD = 40


@dataclass(frozen=True, slots=True)
class TypedLine:
    eater: int
    total: Amount
    status: Status = Status.FINISHED
    claimed_place: int | None = None
    """The place that an eat-off or a file gave. It only parts eaters with equal totals."""


def places(lines: Sequence[TypedLine]) -> list[int | None]:
    """Each line's place, by the rulebook. The disqualified have none.

    The highest total always wins, since the record book looks for records among winners.
    """
    placed = [line for line in lines if line.status != Status.DISQUALIFIED]
    ranks = iter(rank([(line.total, -(line.claimed_place or float("inf"))) for line in placed]))
    return [None if line.status == Status.DISQUALIFIED else next(ranks) for line in lines]
