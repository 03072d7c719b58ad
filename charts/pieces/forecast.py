"""What a rating is worth on a food: its expected total, push included and events left out."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from charts.pieces.amount import Amount
from charts.pieces.card import ROWS, Deck, Mod
from charts.pieces.food import FoodChart
from charts.pieces.grade import GRADES
from charts.pieces.push import Push, PushChart
from charts.pieces.rating import RATINGS, SINGLE_GRADE_REACH, Rating

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Expected:
    total: Amount
    spread: Amount
    """One standard deviation."""


@cache
def columns(mod: Mod, single_grade_up: int) -> Ints:
    """The column that this MOD gives each of `RATINGS`."""
    return np.array([rating.column(mod, single_grade_up) for rating in RATINGS])


@lru_cache(maxsize=256)
def landings(push: Push) -> Ints:
    """`Push.land` for every cell: new columns, new rows and bonus draws, each 25 by 24."""
    grid = [[push.land(column, row + 1) for column in GRADES] for row in range(ROWS)]
    return np.array(grid).transpose(2, 0, 1)


@lru_cache(maxsize=512)
def forecast(
    food: FoodChart, push: PushChart, deck: Deck, single_grade_up: int = SINGLE_GRADE_REACH
) -> dict[Rating, Expected]:
    """Every rating's expected total, taking each card as a fresh draw from the deck."""
    cards = deck.numbered
    weights = np.zeros((len(RATINGS), len(GRADES)))
    for mod, count in Counter(card.mod for card in cards).items():
        weights[np.arange(len(RATINGS)), columns(mod, single_grade_up)] += count / len(cards)
    rows = np.bincount([card.eat - 1 for card in cards], minlength=ROWS) / len(cards)

    def moments(mean: Floats, square: Floats) -> tuple[Floats, Floats]:
        first, second = weights @ (rows @ mean), weights @ (rows @ square)
        return first, np.maximum(second - first**2, 0)

    cells = np.array(food.cells, dtype=float)
    minute, minute_variance = moments(cells, cells**2)
    last, last_variance = moments(*_last_minute(cells, push, deck))
    totals = (food.minutes - 1) * minute + last
    spreads = np.sqrt((food.minutes - 1) * minute_variance + last_variance)
    return {
        rating: Expected(round(total), round(spread))
        for rating, total, spread in zip(RATINGS, totals.tolist(), spreads.tolist(), strict=True)
    }


def _last_minute(cells: Floats, push: PushChart, deck: Deck) -> tuple[Floats, Floats]:
    """The mean and mean square of each cell once the push has been drawn."""
    numbers = np.array([card.event for card in deck.numbered])
    mean, square = np.zeros_like(cells), np.zeros_like(cells)
    for result, count in Counter(push[card.event] for card in deck.numbered).items():
        column, row, bonus = landings(result)
        amount = cells[row - 1, column] + result.units + bonus * numbers.mean()
        mean += amount * count / len(numbers)
        square += (amount**2 + bonus * numbers.var()) * count / len(numbers)
    return mean, square
