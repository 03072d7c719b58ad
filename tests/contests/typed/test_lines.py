import pytest

from contests.engine.line import Status
from contests.typed.lines import TypedLine, places

OUT, DQ = Status.WITHDREW, Status.DISQUALIFIED


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([(5,), (9,), (9,), (1,)], [3, 1, 1, 4]),
        ([(9, DQ), (5, OUT), (4,)], [None, 1, 2]),
        ([(9, DQ), (5, DQ)], [None, None]),
        ([(9,), (9, Status.FINISHED, 1), (9, OUT), (3,)], [2, 1, 2, 4]),
        ([(5, Status.FINISHED, 1), (9, Status.FINISHED, 2)], [2, 1]),
    ],
)
def test_totals_decide_places_and_a_claimed_place_only_parts_equals(lines, expected):
    assert places([TypedLine(pk, *line) for pk, line in enumerate(lines)]) == expected
