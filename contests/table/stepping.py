"""Where a replay or a practice stands, from the `at` and `step` in its address."""

from collections.abc import Sequence

from django.http import HttpRequest

from charts.fields import ids
from contests.engine.game import Game
from contests.engine.setup import Setup
from contests.engine.steps import Step, play


def number_in(request: HttpRequest, name: str) -> int:
    """A whole number from the query, or 0."""
    return [*ids(request.GET.getlist(name)), 0][0]


def asked_for(request: HttpRequest) -> tuple[int, Step | None]:
    step = request.GET.get("step")
    return number_in(request, "at"), Step(step) if step in set(Step) else None


def game_at(setup: Setup, cards: Sequence[int], drawn: int, step: Step | None) -> Game:
    """The game after so many of these cards, or one step on from there."""
    drawn = min(drawn, len(cards))
    return play(setup, cards, drawn, step) if step else Game(setup, cards[:drawn])
