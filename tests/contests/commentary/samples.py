"""Seeded contests: ordinary ones from the starter box, and wild ones where anything happens."""

import random
from functools import cache

from charts.pieces.card import DECK_SIZE, ROWS
from charts.pieces.event_charts import EventCharts
from charts.pieces.food import FoodChart
from charts.pieces.grade import GRADES
from charts.starter.box import DECK, EATERS, EVENTS, FOODS, PUSH_CHARTS
from contests.commentary.announcer import Marks
from contests.engine.game import Game
from contests.engine.setup import Charts, Entrant, HouseRules, Setup
from contests.engine.shuffle import deal
from tests.contests.engine.test_properties import CHARTS, random_entry


@cache
def ordinary(seed):
    rng = random.Random(seed)
    food = rng.choice(FOODS)
    charts = Charts(food.chart, PUSH_CHARTS[food.push], EVENTS, DECK)
    setup = Setup(charts, _field(rng, food.chart.name, rng.randint(8, 10)))
    return _with_marks(setup, lambda: deal(rng.randbytes(32)), rng)


@cache
def wild(seed):
    """Tiny amounts make ties, and a deal thick with EVENT cards empties the table."""
    rng = random.Random(seed)
    amounts = rng.choice([[0], [100], [0, 100], [100, 200], range(900), range(9_999_999)])
    cells = tuple(tuple(rng.choice(amounts) for _ in GRADES) for _ in range(ROWS))
    food = FoodChart("Buns", "buns", rng.choice([2, 3, 4, 6, 9]), cells)
    events = {
        name: [
            {"from": start, "to": start + 9, **random_entry(rng, CHARTS[max(index, 2) + 1 :])}
            for start in range(1, 100, 10)
        ]
        for index, name in enumerate(CHARTS)
    }
    charts = Charts(food, rng.choice(list(PUSH_CHARTS.values())), EventCharts.read(events), DECK)
    field = _field(rng, "Hot Dogs", rng.choice([2, 2, 3, 5, 12]))
    setup = Setup(charts, field, HouseRules(eat_off=rng.random() < 0.6))
    event_card, share = DECK.cards.index(None), rng.choice([0, 0.2, 0.6])

    def cards():
        while True:
            yield event_card if rng.random() < share else rng.randrange(DECK_SIZE)

    return _with_marks(setup, cards, rng)


def _field(rng, food, size):
    eaters = rng.sample([eater for eater in EATERS if food in eater.ratings], size)
    return tuple(Entrant(eater.name, eater.ratings[food]) for eater in eaters)


def _with_marks(setup, cards, rng):
    """Marks come from an earlier meeting of the same field, so they are within reach."""
    totals = [line.total for line in Game(setup, cards()).lines]
    bests = tuple(total if rng.random() < 0.8 else None for total in totals)
    marks = Marks(max(totals) if rng.random() < 0.8 else None, bests, rng.randbytes(32).hex())
    return Game(setup, cards()), marks


def both(ordinaries, wilds):
    return [*map(ordinary, range(ordinaries)), *map(wild, range(wilds))]


def at_every_card(game):
    cards = game.cards
    return (Game(game.setup, cards[:count]) for count in range(len(cards) + 1))
