import pytest

from contests.engine.turn import Purpose
from tests.stacked import cell, entry, event, last_turn, number, play, turn


def pushed(rating, row, result, *more):
    """The first eater's last turn, which must need no further card."""
    game = play(turn(), turn(), last_turn(row, result), *more, ratings=[rating, "X"])
    assert (game.waiting.turn.seat, game.waiting.purpose) == (1, Purpose.MOD)
    first, last = game.lines[0].turns
    assert last.total == first.amount + last.amount + last.pushed
    return last


@pytest.mark.parametrize(("result", "added"), [("none", 0), ("+3", 300)])
def test_a_stated_number_of_units_is_added(result, added):
    last = pushed("J-M", 14, result)
    assert (last.amount, last.pushed, last.replaced) == (cell("J14"), added, None)


@pytest.mark.parametrize("drawn", [56, 100])
def test_plus_hash_adds_the_next_event_number_in_hundredths(drawn):
    assert pushed("J-M", 14, "+#", number(drawn)).pushed == drawn


@pytest.mark.parametrize(("result", "new"), [("TOP", "J1"), ("LEFT", "I14"), ("LEFT+TOP", "I1")])
def test_j14_is_replaced_as_in_the_book_even_past_the_eater_s_best_grade(result, new):
    last = pushed("J-M", 14, result)
    assert (last.amount, last.pushed) == (cell(new), 0)
    assert (str(last.replaced), last.replaced.amount) == ("J14", cell("J14"))


def test_left_stays_put_in_column_a():
    assert pushed("A-D", 14, "LEFT").amount == cell("A14")


@pytest.mark.parametrize(
    ("rating", "row", "result"), [("A-D", 9, "TOP"), ("B-D", 1, "LEFT"), ("B-D", 9, "LEFT+TOP")]
)
def test_moving_to_a1_earns_one_bonus_draw(rating, row, result):
    last = pushed(rating, row, result, number(4))
    assert (last.amount, last.pushed) == (cell("A1"), 4)


@pytest.mark.parametrize("result", ["TOP", "LEFT", "LEFT+TOP"])
def test_the_bonus_is_earned_by_an_eater_already_on_a1(result):
    assert pushed("A-D", 1, result, number(56)).pushed == 56


def test_a1_earns_no_bonus_without_a_move():
    assert pushed("A-D", 1, "+3").pushed == 300


@pytest.mark.parametrize(("result", "new", "added"), [("TOP", "C1", 0), ("+3", "C14", 300)])
def test_pace_applies_to_the_new_cell_but_not_to_added_units(result, new, added):
    events = {"pre": [entry("pace", "50")]}
    game = play(event(), turn(), turn(), last_turn(14, result), events=events)
    assert game.lines[0].total == cell("C1") // 2 + cell(new) // 2 + added
