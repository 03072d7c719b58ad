import pytest

from charts.pieces.faults import RuleError
from charts.pieces.push import Push, read_push_chart


def chart(*spans):
    return read_push_chart({"from": low, "to": high, "result": f"+{low}"} for low, high in spans)


@pytest.mark.parametrize("text", ["none", "+#", "+3", "+0.5", "TOP", "LEFT", "LEFT+TOP"])
def test_every_result_in_the_legend_reads_back(text):
    assert str(Push.parse(text)) == text


def test_left_plus_top_may_be_spaced_as_the_book_prints_it():
    assert Push.parse("LEFT + TOP") == Push(left=True, top=True)


@pytest.mark.parametrize("text", ["RIGHT", "-1", ""])
def test_a_result_outside_the_legend_is_refused(text):
    with pytest.raises(RuleError, match="not a push result"):
        Push.parse(text)


def test_a_row_covers_both_its_ends_in_whatever_order_rows_come():
    found = chart((41, 100), (1, 40))
    assert [str(found[number]) for number in (1, 40, 41, 100)] == ["+1", "+1", "+41", "+41"]


@pytest.mark.parametrize(
    ("spans", "cause"),
    [
        ([(2, 100)], "no row covers 1\\."),
        ([(1, 40), (44, 100)], "no row covers 41–43"),
        ([(1, 99)], "no row covers 100"),
        ([(1, 40), (40, 100)], "two rows cover 40"),
        ([(1, 100), (5, 9)], "two rows cover 5–9"),
        ([(1, 101)], "column to"),
        ([], "no rows"),
    ],
)
def test_a_chart_covers_1_to_100_with_no_gap_or_overlap(spans, cause):
    with pytest.raises(RuleError, match=cause):
        chart(*spans)
