from statistics import fmean

import pytest

from charts.pieces.amount import LARGEST
from charts.pieces.faults import RuleError
from charts.pieces.food import FoodChart
from charts.pieces.forecast import forecast
from charts.pieces.grade import Grade
from charts.pieces.rating import Rating
from charts.starter.box import DECK
from charts.starter.generator import generate
from charts.starter.pushes import PUSH_CHARTS, push_chart_for


def test_the_hot_dog_chart_has_the_documented_shape():
    chart = generate("Hot Dogs", "hot dogs", 10, 7600)
    assert [chart.amount(Grade.A, row) for row in (1, 13, 25)] == [1155, 722, 289]
    assert [chart.amount(grade, 13) for grade in (Grade.B, Grade.X)] == [657, 83]


@pytest.mark.parametrize("minutes", range(2, 31))
def test_every_length_gives_a_valid_falling_chart_from_the_least_record_to_the_largest(minutes):
    for record in (5 * minutes, 1376, LARGEST):
        chart = generate("Buns", "buns", minutes, record)
        assert FoodChart.read(**chart.to_json()) == chart
        for line in (*chart.cells, *zip(*chart.cells, strict=True)):
            assert list(line) == sorted(line, reverse=True)
        pace = fmean(row[0] for row in chart.cells)
        assert pace * minutes == pytest.approx(0.95 * record, rel=0.02)


@pytest.mark.parametrize("minutes", [3, 6, 12, 20, 30])
def test_totals_spread_alike_in_short_contests_and_long_ones(minutes):
    chart = generate("Buns", "buns", minutes, 7600)
    expected = forecast(chart, PUSH_CHARTS[push_chart_for(7600)], DECK)[Rating.parse("C-H")]
    assert 0.10 <= expected.spread / expected.total <= 0.15


@pytest.mark.parametrize(
    ("minutes", "record", "cause"),
    [
        (0, 7600, "2 to 30 minutes"),
        (31, 7600, "2 to 30 minutes"),
        (10, 49, "at least 0.5"),
        (10, -100, "at least 0.5"),
        (10, LARGEST + 1, "at most 99999.99"),
    ],
)
def test_a_food_that_cannot_be_charted_is_told_why(minutes, record, cause):
    with pytest.raises(RuleError, match=cause):
        generate("Buns", "buns", minutes, record)


def test_larger_foods_get_larger_pushes_and_none_is_absurd():
    records = [100, 1376, 4700, 10_300, 38_400]
    largest = [
        max(band.outcome.units for band in PUSH_CHARTS[push_chart_for(record)].bands)
        for record in records
    ]
    assert largest == sorted(set(largest))
    assert all(push <= 0.08 * record for push, record in zip(largest, records, strict=True))
