"""Made-up rosters of any size."""

import random

from charts.contents import contents
from charts.pieces.rating import RATINGS


def roster_rows(league, size, seed=0):
    chance = random.Random(seed)
    foods = [food.name for food in contents(league.box).menu]
    rows = [
        [f"Eater Number {n}", f"Town {n % 97}", *(str(chance.choice(RATINGS)) for _ in foods)]
        for n in range(size)
    ]
    return [["name", "hometown", *foods], *rows]
