import pytest

from contests.engine.meaning import draws
from contests.engine.turn import Purpose
from tests.stacked import EVENT, cell, eat, event, last_turn, mod, number, play, push, turn


def test_the_mod_card_gives_the_column_and_the_eat_card_the_row():
    game = play(mod("+4"), eat(14))
    assert game.lines[0].total == cell("D14") == 2112
    assert [drawn.meaning for drawn in draws(game)] == [
        "MOD +4 counts up from H to D",
        "Cell D14 gives 21.12",
    ]


def test_eaters_take_turns_in_seat_order_each_minute():
    game = play(turn(1), turn(2), turn(3), last_turn(4), last_turn(5), ratings=["C-H"] * 3)
    assert [(taken.minute, taken.seat) for taken in game.turns] == [
        (1, 0), (1, 1), (1, 2), (2, 0), (2, 1),
    ]  # fmt: skip
    assert game.lines[1].total == cell("C2") + cell("C5")
    assert (game.waiting.turn.seat, game.waiting.purpose, game.completed) == (2, Purpose.MOD, 1)


def test_a_contest_ends_with_the_last_eater_s_push():
    cards = [turn(), turn(), last_turn(), turn()]
    assert play(*cards).waiting.purpose is Purpose.PUSH
    assert play(*cards, push()).finished


@pytest.mark.parametrize(("up", "read"), [(2, "R1"), (1, "S1")])
def test_the_house_rule_for_single_grades_is_played(up, read):
    assert play(turn(), ratings=["T", "T"], single_grade_up=up).lines[0].total == cell(read)


@pytest.mark.parametrize("before", range(1, 4), ids=["eat", "push", "hundredths"])
def test_the_event_card_is_burned_anywhere_but_first_in_a_turn(before):
    cards = [*last_turn(14, "+#"), number(56)]
    game = play(turn(), turn(), cards[:before], EVENT, cards[before:])
    assert game.lines[0].total == cell("C1") + cell("C14") + 56
    assert game.turns[-1].draws[before] == (0, Purpose.BURNED)
    assert not game.turns[-1].drawn_events


def test_the_event_card_cannot_start_a_second_event_in_one_turn():
    game = play(EVENT, EVENT, number(1), EVENT, turn())
    assert [purpose for _, purpose in game.turns[0].draws] == [
        Purpose.EVENT_CARD, Purpose.BURNED, Purpose.EVENT, Purpose.BURNED, Purpose.MOD, Purpose.EAT,
    ]  # fmt: skip


def test_a_new_mod_card_is_drawn_after_an_event():
    assert play(event(), mod("-2"), eat(3)).lines[0].total == cell("E3")
