"""Contests to try the odds on, and the slow, plain answer to hold them to."""

from dataclasses import replace
from itertools import chain, pairwise
from random import Random

from charts.pieces.amount import LARGEST
from charts.pieces.card import DECK_SIZE, MAX, Card, Deck
from charts.pieces.event_charts import MOST_CHARTS, REQUIRED, EventCharts
from charts.pieces.push import read_push_chart
from charts.pieces.rating import Rating
from charts.starter.box import DECK, EATERS, EVENTS, FOODS, PUSH_CHARTS
from contests.engine.game import Game
from contests.engine.places import leaders
from contests.engine.setup import Charts, Entrant, HouseRules, Setup
from tests.stacked import NAMES, banded, entry

STARTER = [Charts(food.chart, PUSH_CHARTS[food.push], EVENTS, DECK) for food in FOODS]


def _extreme(*, cells=None, minutes=10, eaters=12, entries=None, charts=None, deck=DECK):
    usual = STARTER[0]
    food = replace(usual.food, minutes=minutes, cells=cells or usual.food.cells)
    events = EVENTS
    if entries or charts:
        rows = (charts or dict.fromkeys(REQUIRED, entries)).items()
        events = EventCharts.read({name: banded(chart) for name, chart in rows})
    ratings = map(Rating.parse, ["A-F", "B", "A-X", "C-D"] * 3)
    field = tuple(map(Entrant, NAMES[:eaters], ratings))
    return Setup(Charts(food, usual.push, events, deck), field, HouseRules(1, eat_off=True))


def _chain(ending):
    links = [f"link {number}" for number in range(MOST_CHARTS - len(REQUIRED))]
    charts = {name: [entry("chart", chart=links[0])] for name in REQUIRED}
    charts |= {name: [entry("chart", chart=onward)] for name, onward in pairwise(links)}
    return charts | {links[-1]: ending}


_EVERY_EFFECT = [
    entry("none"),
    entry("grades", 99),
    entry("grades", -3, minutes=2),
    entry("pace", 33),
    entry("pace", 170, minutes=3),
    entry("units", "-20.5"),
    entry("percent", 15),
    entry("percent", -1000),
    entry("withdraw"),
    entry("disqualify"),
] * 10
_NO_PUSH = read_push_chart(banded([{"result": "none"}]))
_ZEROS = _extreme(cells=((0,) * 24,) * 25)

EXTREMES = {
    "every effect": _extreme(minutes=30, eaters=4, entries=_EVERY_EFFECT),
    "two minutes": _extreme(minutes=2, eaters=2, entries=_EVERY_EFFECT),
    "longest and largest": _extreme(minutes=30),
    "tenfold paces on the largest cells": _extreme(
        cells=((LARGEST,) * 24,) * 25, minutes=30, entries=[entry("pace", 1000)]
    ),
    "all zeros": replace(_ZEROS, charts=replace(_ZEROS.charts, push=_NO_PUSH)),
    "deepest chain": _extreme(minutes=30, charts=_chain(_EVERY_EFFECT)),
    "every event disqualifies": _extreme(minutes=30, eaters=2, entries=[entry("disqualify")]),
    "identical cards": _extreme(deck=Deck((None, *[Card(50, 1, MAX)] * 100))),
}


def close_field(charts, size, random):
    """Neighbours in ability, since a close contest is the hardest to call."""
    food = charts.food.name
    rated = [Entrant(eater.name, eater.ratings[food]) for eater in EATERS if food in eater.ratings]
    rated.sort(key=lambda entrant: entrant.rating.best + entrant.rating.worst)
    first = random.randrange(len(rated) - size + 1)
    field = random.sample(rated[first : first + size], size)
    return Setup(charts, tuple(field), HouseRules(eat_off=random.random() < 0.5))


def any_deal(random, seen=()):
    """The cards seen, then a fair shuffle of the rest of their pass, then fresh passes."""
    gone = set(seen[len(seen) // DECK_SIZE * DECK_SIZE :])

    def passes():
        left = [card for card in range(DECK_SIZE) if card not in gone]
        while True:
            yield sorted(left, key=lambda _: random.random())
            left = range(DECK_SIZE)

    return chain(seen, chain.from_iterable(passes()))


def open_contest(charts, size, random, stop):
    """A game that nobody has all but won, with the cards that `stop` takes from a whole one."""
    while True:
        setup = close_field(charts, size, random)
        game = Game(setup, stop(Game(setup, any_deal(random))))
        if not game.finished and max(played_out(game, 30)) < 0.8:
            return game


def played_out(game, playouts):
    """Each seat's share of first places when the real engine finishes this game many times."""
    random, seen, shares = Random(1), game.cards, [0.0] * len(game.lines)
    for _ in range(playouts):
        winners = leaders(Game(game.setup, any_deal(random, seen)))
        for line in winners:
            shares[line.seat] += 1 / len(winners) / playouts
    return shares
