"""Autoplay's timing: the size of each step, and a longer pause after an event, push or new lead."""

from datetime import timedelta

from contests.engine.game import Game
from contests.engine.places import leaders
from contests.engine.steps import Step
from contests.engine.turn import Purpose
from roster.models import Pace

_STEP_AND_PAUSE: dict[str, tuple[Step, float]] = {
    Pace.LEISURELY: (Step.CARD, 2.4),
    Pace.LIVELY: (Step.TURN, 2.8),
    Pace.QUICK: (Step.TURN, 0.9),
}
_TIME_TO_READ = 4.0


def next_step_and_pause(game: Game, pace: str) -> tuple[Step, timedelta]:
    """The next step, and the pause before it. It uses only cards that are already drawn."""
    step, seconds = _STEP_AND_PAUSE[pace]
    if not (game.turns and game.waiting):
        return step, timedelta(seconds=seconds)
    turn, upcoming = game.turns[-1], game.waiting.turn
    just_shown = turn.draws[-1:] if step is Step.CARD or turn.total is None else turn.draws
    if step is Step.TURN and upcoming.minute >= game.food.minutes:
        step, seconds = Step.CARD, seconds * 0.7  # The last minute goes card by card.
    if any(purpose is Purpose.EVENT for _, purpose in just_shown):
        seconds += _TIME_TO_READ
    elif turn.push:
        seconds *= 1.5
    if upcoming.minute > turn.minute > 1 and leaders(game) != leaders(game, game.completed - 1):
        seconds += _STEP_AND_PAUSE[pace][1] + 1
    return step, timedelta(seconds=seconds)
