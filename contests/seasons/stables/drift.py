"""How an eater's condition drifts from one contest to the next. Plain Python."""

import random

FURTHEST = 2
"""Grades from the card, either way."""
_CHANCE_OF_CHANGE = 0.3
_CHANCE_OF_A_JUMP = 0.25
_PULL = 0.15
"""How much likelier a move back toward the card is, for each grade away from it."""


def drifted(grades: int, rng: random.Random) -> int:
    """Most conditions hold, so one that is seen this week is worth acting on."""
    if rng.random() >= _CHANCE_OF_CHANGE:
        return grades
    step = 2 if rng.random() < _CHANCE_OF_A_JUMP else 1
    direction = 1 if rng.random() < 0.5 - _PULL * grades else -1
    return max(-FURTHEST, min(grades + direction * step, FURTHEST))
