"""What holds for any charts, field and seed."""

import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from charts.pieces.card import Card, Deck, Mod
from charts.pieces.event_charts import EventCharts
from charts.pieces.food import FoodChart
from charts.pieces.push import read_push_chart
from charts.pieces.rating import RATINGS
from contests.engine.game import Game
from contests.engine.meaning import draws
from contests.engine.places import placings
from contests.engine.record import load, replay
from contests.engine.setup import Charts, Entrant, HouseRules, Setup
from contests.engine.shuffle import deal
from contests.engine.steps import Step, play
from tests.stacked import NAMES, PUSHES, banded, entry, record_of

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
SEEDS = st.binary(min_size=32, max_size=32)
CHARTS = ["pre", "mid", "post", "wall", "gut"]


def random_entry(rng, onward):
    minutes = rng.choice([None, 1, 2, 5])
    return rng.choice(
        [
            entry("none"),
            entry("grades", rng.randint(-30, 30), minutes=minutes),
            entry("pace", rng.choice([0, 33, 150]), minutes=minutes),
            entry("units", rng.randint(-50, 50)),
            entry("percent", rng.randint(-150, 150)),
            entry("withdraw"),
            entry("disqualify"),
            *(entry("chart", chart=name) for name in onward),
        ]
    )


@st.composite
def setups(draw, longest=30):
    """Hypothesis chooses the shape. A generator fills in the thousand details, to stay quick."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    top = draw(st.sampled_from([0, 1, 5000]))  # Tiny amounts make ties, and so eat-offs.
    cells = [[rng.randint(0, top) for _ in range(24)] for _ in range(25)]
    cells[0][0] = top
    mods = [Mod(steps) for steps in range(-24, 25) if steps]
    cards = [None, *(Card(n, rng.randint(1, 25), rng.choice(mods)) for n in range(1, 101))]
    events = {
        name: banded([random_entry(rng, CHARTS[index + 1 :]) for _ in range(100)])
        for index, name in enumerate(CHARTS)
    }
    results = draw(st.sampled_from([PUSHES, PUSHES[3:]]))
    charts = Charts(
        FoodChart("Buns", "buns", draw(st.integers(2, longest)), tuple(map(tuple, cells))),
        read_push_chart(banded([{"result": rng.choice(results)} for _ in range(100)])),
        EventCharts.read(events),
        Deck(tuple(rng.sample(cards, len(cards)))),
    )
    field = tuple(Entrant(name, rng.choice(RATINGS)) for name in NAMES[: draw(st.integers(2, 12))])
    return Setup(charts, field, HouseRules(draw(st.integers(1, 2)), draw(st.booleans())))


def told(game, after=0):
    return [(c.number, c.card, c.purpose, c.turn.seat, c.meaning) for c in draws(game, after)]


def result(game):
    return [(p.place, p.line.name, p.total, p.line.status) for p in placings(game)]


@SEEDED
@given(setups(), SEEDS)
def test_every_line_adds_up_and_never_falls_below_zero(setup, seed):
    for placing in placings(Game(setup, deal(seed))):
        total = 0
        for turn in placing.line.turns:
            total += (turn.amount or 0) + turn.pushed + turn.adjustment
            assert turn.total == total >= 0
        assert placing.total == placing.line.total == total


@SEEDED
@given(setups(), SEEDS)
def test_no_card_comes_twice_in_a_pass(setup, seed):
    cards = Game(setup, deal(seed)).cards
    for start in range(0, len(cards), 101):
        dealt = cards[start : start + 101]
        assert len(set(dealt)) == len(dealt)


@SEEDED
@given(setups(), SEEDS)
def test_a_record_plays_back_to_the_same_result(setup, seed):
    game = Game(setup, deal(seed))
    again = replay(load(json.dumps(record_of(game)).encode())).game
    assert again.setup == setup
    assert result(again) == result(game)


@settings(SEEDED, max_examples=40)
@given(setups(longest=5), SEEDS)
def test_every_size_of_step_gives_the_same_draws_with_the_same_meanings(setup, seed):
    whole = Game(setup, deal(seed))
    for step in Step:
        game, seen = Game(setup), []
        while not game.finished:
            game = play(setup, whole.cards, len(seen), step)
            fresh = told(game, len(seen))
            assert fresh
            seen += fresh
        assert seen == told(whole)
        assert result(game) == result(whole)
