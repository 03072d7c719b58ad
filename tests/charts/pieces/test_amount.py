import pytest

from charts.pieces.amount import (
    LARGEST,
    format_amount,
    format_short,
    format_signed,
    parse_amount,
    parse_whole,
)
from charts.pieces.faults import RuleError


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [("6.25", 625), ("6.2", 620), ("76", 7600), (".56", 56), (" 0.29 ", 29), ("1.500", 150)],
)
def test_an_amount_is_read_as_exact_hundredths(text, hundredths):
    assert parse_amount(text) == hundredths


@pytest.mark.parametrize("text", ["", ".", "six", "1.234", "1,5", "1e3", "nan", "-1", "100000"])
def test_anything_else_is_refused_rather_than_guessed(text):
    with pytest.raises(RuleError):
        parse_amount(text)


@pytest.mark.parametrize("text", ["-0.5", "−0.5", "–.50"])
def test_a_deduction_may_be_typed_with_any_dash(text):
    assert parse_amount(text, signed=True) == -50


@pytest.mark.parametrize("amount", [0, 1, -1, 10, -99, 100, 1000, 10_050, LARGEST])
@pytest.mark.parametrize("write", [format_amount, format_short, format_signed])
def test_every_way_of_writing_an_amount_reads_back(amount, write):
    assert parse_amount(write(amount), signed=True) == amount


def test_totals_show_two_decimals_and_the_short_form_no_idle_zeros():
    assert [format_amount(n) for n in (5, 620, 10_000)] == ["0.05", "6.20", "100.00"]
    assert [format_short(n) for n in (0, 620, 10_000)] == ["0", "6.2", "100"]


@pytest.mark.parametrize("text", ["0", "26", "2.5", ""])
def test_a_whole_number_must_be_whole_and_in_range(text):
    with pytest.raises(RuleError, match="whole number from 1 to 25"):
        parse_whole(text, 1, 25)
