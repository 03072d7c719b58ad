import pytest

from contests.engine import steps
from contests.engine.steps import Step
from tests.stacked import event, last_turn, play, turn


@pytest.mark.parametrize(
    ("drawn", "step", "stop"),
    [
        (0, Step.CARD, 1),
        (0, Step.TURN, 4),
        (3, Step.TURN, 4),
        (4, Step.TURN, 6),
        (0, Step.MINUTE, 6),
        (5, Step.MINUTE, 6),
        (6, Step.MINUTE, 12),
        (1, Step.END, 12),
        (12, Step.CARD, 12),
    ],
)
def test_a_step_ends_the_card_turn_or_minute_in_hand_and_holds_nothing_beyond(drawn, step, stop):
    whole = play(event(), turn(), turn(), last_turn(), last_turn())
    deal = [*whole.cards, 99, 100]
    assert steps.play(whole.setup, deal, drawn, step).cards == deal[:stop]
