"""Seeded contests with the starter box, played by the real engine and measured."""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from charts.pieces.forecast import forecast
from charts.starter.box import DECK, EATERS, EVENTS, PUSH_CHARTS
from contests.engine.field import suggest
from contests.engine.game import Game
from contests.engine.places import placings
from contests.engine.setup import Charts, Entrant, Setup


def charts_of(food):
    return Charts(food.chart, PUSH_CHARTS[food.push], EVENTS, DECK)


def expected_totals(food):
    worth = forecast(food.chart, PUSH_CHARTS[food.push], DECK)
    rated = ((eater.name, eater.ratings.get(food.chart.name)) for eater in EATERS)
    return {Entrant(name, rating): worth[rating].total for name, rating in rated if rating}


def games(setup, count, rng):
    """The sealed shuffle would take as long as the contests, so a plain one stands in."""

    def deal():
        cards = list(range(101))
        while True:
            rng.shuffle(cards)
            yield from cards

    return (Game(setup, deal()) for _ in range(count))


def push_gain(line):
    last = line.turns[-1]
    return last.pushed + (last.amount - last.replaced.amount if last.replaced else 0)


@dataclass
class Trial:
    favourite_wins: list[float] = field(default_factory=list)
    """A share of contests for each field."""
    shares: list[list[float]] = field(default_factory=list)
    """For each contest, the totals by place over the winner's."""
    forms: list[float] = field(default_factory=list)
    """Each finisher's total over the expected one."""
    entrants: int = 0
    eaten: int = 0
    pushed: int = 0

    @property
    def unfinished(self):
        return 1 - len(self.forms) / self.entrants

    def watch(self, game, expected):
        """Add one contest's figures, and name its winner."""
        result = placings(game)
        self.shares.append([placing.total / result[0].total for placing in result])
        self.entrants += len(game.lines)
        for entrant, line in zip(game.setup.field, game.lines, strict=True):
            if not line.out:
                self.forms.append(line.total / expected[entrant])
                self.eaten += line.total
                self.pushed += push_gain(line)
        return game.setup.field[result[0].line.seat]


@cache
def suggested_fields(food, fields=3, contests=300):
    rng, expected, trial = random.Random(food.chart.name), expected_totals(food), Trial()
    for _ in range(fields):
        setup = Setup(charts_of(food), tuple(suggest(expected, 10, rng)))
        wins = Counter(trial.watch(game, expected) for game in games(setup, contests, rng))
        trial.favourite_wins.append(wins[max(setup.field, key=expected.get)] / contests)
    return trial


def record_rate(food, contests=150):
    """How often the best eater beats the real record, with a copy of them in each of ten seats."""
    expected = expected_totals(food)
    best = max(expected, key=expected.get)
    setup = Setup(charts_of(food), tuple(Entrant(str(n), best.rating) for n in range(10)))
    played = games(setup, contests, random.Random(food.chart.name))
    beaten = sum(line.total > food.record and not line.out for g in played for line in g.lines)
    return beaten / (10 * contests)
