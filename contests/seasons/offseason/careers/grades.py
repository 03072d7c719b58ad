"""Sums on ratings. A grade counts from 0 for A to 23 for X, and a positive change is a gain."""

import random
from collections.abc import Iterable, Mapping
from statistics import fmean

from charts.pieces.rating import Rating
from charts.pieces.shifting import shifted


def middle(rating: Rating) -> float:
    return (rating.best + rating.worst) / 2


def mean_grade(ratings: Iterable[Rating]) -> float:
    return fmean([middle(rating) for rating in ratings])


def moved(
    ratings: Mapping[str, Rating], change: float, rng: random.Random
) -> tuple[dict[str, Rating], float]:
    """The ratings after that mean change, and the part of it too small to show on the card.

    Foods take a step each in turn, so half a grade moves half of them. Steps that no food has
    room for are lost, so that years at the chart's edge store nothing up.
    """
    steps = round(change * len(ratings))
    step, left = (1 if steps > 0 else -1), abs(steps)
    after = dict(ratings)
    foods = rng.sample(sorted(ratings), len(ratings))
    while left and foods:
        foods = [food for food in foods if shifted(after[food], step) != after[food]][:left]
        for food in foods:
            after[food] = shifted(after[food], step)
        left -= len(foods)
    return after, change - steps / len(ratings)
