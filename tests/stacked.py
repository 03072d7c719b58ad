"""Contests with a stacked deck, on a chart that can be scored by eye.

A cell's units tell its column (A is 24, X is 1) and its hundredths its row (1 is 25, 25 is 1).
So D14 is 21.12.
"""

from dataclasses import asdict
from typing import Any

from charts.pieces.card import DECK_SIZE, ROWS, Card, Deck, Mod
from charts.pieces.event_charts import REQUIRED, EventCharts
from charts.pieces.food import FoodChart
from charts.pieces.grade import GRADES, Grade
from charts.pieces.push import read_push_chart
from charts.pieces.rating import Rating
from contests.engine.game import Game
from contests.engine.setup import Charts, Entrant, HouseRules, Setup

EVENT = None
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ida", "Jo", "Kit", "Lou")
PUSHES = ("none", "+#", "+3", "TOP", "LEFT", "LEFT+TOP")


def cell(name):
    """The amount at a cell such as "D14"."""
    return (24 - Grade[name[0]]) * 100 + 26 - int(name[1:])


def mod(text):
    return Card(100, ROWS, Mod.parse(text))


def eat(row):
    return Card(100, row, Mod(1))


def number(event):
    return Card(event, ROWS, Mod(1))


def push(result="none"):
    return number(PUSHES.index(result) + 1)


def turn(row=1, modifier="MAX"):
    return [mod(modifier), eat(row)]


def last_turn(row=1, result="none"):
    return [*turn(row), push(result)]


def event(entry=1):
    """The EVENT card, and the card that picks this entry of the chart."""
    return [EVENT, number(entry)]


def entry(effect, amount=None, **more):
    return {"text": "Something happens.", "effect": effect, "amount": amount, **more}


def banded(rows):
    """Row n answers to EVENT number n, and the last to all the rest."""
    return [{"from": n, "to": n if n < len(rows) else 100, **row} for n, row in enumerate(rows, 1)]


def food(minutes=2):
    rows = range(1, ROWS + 1)
    cells = tuple(tuple(cell(f"{grade}{row}") for grade in GRADES) for row in rows)
    return FoodChart("Buns", "buns", minutes, cells)


def play(*cards, ratings=("C-H", "C-H"), minutes=2, events=None, **rules):
    """Deal these cards, or lists of them, in order. `events` gives the entries of each chart."""
    faces = [face for item in cards for face in (item if isinstance(item, list) else [item])]
    numbered = [face for face in faces if face]
    deck = Deck((EVENT, *numbered, *[number(100)] * (DECK_SIZE - 1 - len(numbered))))
    entries = {name: [entry("none")] for name in REQUIRED} | (events or {})
    charts = Charts(
        food(minutes),
        read_push_chart(banded([{"result": result} for result in PUSHES])),
        EventCharts.read({name: banded(rows) for name, rows in entries.items()}),
        deck,
    )
    field = tuple(map(Entrant, NAMES, map(Rating.parse, ratings)))
    numbers = iter(range(1, DECK_SIZE))
    draws = [next(numbers) if face else 0 for face in faces]
    game = Game(Setup(charts, field, HouseRules(**rules)), draws)
    assert game.cards == draws, "The contest ended before the stacked cards did."
    return game


def record_of(game) -> dict[str, Any]:
    setup = game.setup
    return {
        "format": 1,
        "rules": asdict(setup.rules),
        "eaters": [{"name": eater.name, "rating": str(eater.rating)} for eater in setup.field],
        "draws": game.cards,
        **setup.charts.to_json(),
    }
