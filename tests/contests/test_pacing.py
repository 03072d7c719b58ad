from contests.engine.places import needed_to_lead
from contests.engine.steps import Step
from contests.pacing import next_step_and_pause
from tests.stacked import cell, event, last_turn, play, turn


def beat(*cards, minutes=4):
    step, pause = next_step_and_pause(play(*cards, minutes=minutes), "lively")
    return step, pause.total_seconds()


def test_autoplay_lingers_on_an_event():
    assert beat(event(), turn())[1] > beat(turn())[1]


def test_it_lingers_when_the_lead_changes():
    opening = [*turn(1), *turn(2)]
    assert beat(opening, turn(9), turn(1))[1] > beat(opening, turn(1), turn(9))[1]


def test_the_last_minute_goes_card_by_card():
    assert beat(turn(), minutes=2)[0] is Step.TURN
    assert beat(turn(), turn(), minutes=2)[0] is Step.CARD


def test_an_eater_still_to_eat_the_last_minute_needs_one_hundredth_more_than_the_gap():
    game = play(turn(1), turn(5), last_turn(3))
    gap = cell("C1") + cell("C3") - cell("C5")
    assert [needed_to_lead(game, line) for line in game.lines] == [0, gap + 1]
