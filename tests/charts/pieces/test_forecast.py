import pytest

from charts.pieces.card import Card, Deck, Mod
from charts.pieces.forecast import Expected, forecast
from charts.pieces.push import read_push_chart
from charts.pieces.rating import Rating
from tests.stacked import banded, cell, food


def expect(rating, result, *cards, up=2):
    deck = Deck((None, *cards * (100 // len(cards))))
    push = read_push_chart(banded([{"result": result}]))
    return forecast(food(4), push, deck, up)[Rating.parse(rating)]


@pytest.mark.parametrize(
    ("result", "last"),
    [
        ("none", cell("D14")),
        ("+3", cell("D14") + 300),
        ("+#", cell("D14") + 56),
        ("LEFT+TOP", cell("C1")),
    ],
)
def test_a_deck_of_one_card_gives_a_certain_total(result, last):
    assert expect("C-H", result, Card(56, 14, Mod(4))) == Expected(3 * cell("D14") + last, 0)


def test_the_bonus_draw_is_counted():
    assert expect("A-H", "TOP", Card(56, 1, Mod(9))).total == 4 * cell("A1") + 56


def test_the_house_rule_is_counted():
    assert expect("T", "none", Card(1, 1, Mod(2)), up=1).total == 4 * cell("S1")


def test_four_minutes_spread_twice_as_far_as_one():
    either_side = Card(1, 1, Mod(1)), Card(1, 1, Mod(-1))
    assert expect("T", "none", *either_side) == Expected(4 * cell("T1"), 200)
