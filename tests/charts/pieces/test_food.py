import pytest

from charts.pieces.faults import RuleError
from charts.pieces.food import FoodChart
from charts.pieces.grade import Grade
from tests.stacked import food


def rows():
    return food().to_json()["chart"]


def test_a_cell_is_found_by_letter_and_row_number():
    assert FoodChart.read("Buns", "buns", 10, rows()).amount(Grade.D, 14) == 2112


@pytest.mark.parametrize("minutes", [1, 31])
def test_a_contest_lasts_two_to_thirty_minutes(minutes):
    with pytest.raises(RuleError, match="2 to 30 minutes"):
        food(minutes)


def test_a_chart_has_25_rows_of_24():
    with pytest.raises(RuleError, match="needs 25 rows"):
        FoodChart.read("Buns", "buns", 2, rows()[1:])
    with pytest.raises(RuleError, match="Row 25: A row needs 24 amounts"):
        FoodChart.read("Buns", "buns", 2, [*rows()[:24], ["1"] * 23])


@pytest.mark.parametrize(
    ("value", "cause"),
    [("24.26", "must be the largest"), ("lots", "not a number"), ("-1", "below zero")],
)
def test_a_bad_cell_is_named_by_row_and_column(value, cause):
    chart = rows()
    chart[13][3] = value
    with pytest.raises(RuleError, match=f"Row 14, column D: .*{cause}"):
        FoodChart.read("Buns", "buns", 2, chart)
