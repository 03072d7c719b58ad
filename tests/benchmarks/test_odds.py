"""How near and how quick the chances are. ODDS_STATES=34 checks more against the real engine."""

import os
import time
from dataclasses import replace
from itertools import accumulate, cycle, islice
from random import Random
from statistics import mean

import numpy as np

from charts.pieces.card import DECK_SIZE
from contests.engine.game import Game
from contests.engine.odds import chances, play_out
from tests.benchmarks.measure import ms, spread
from tests.contests.engine.odds_reference import (
    EXTREMES,
    STARTER,
    any_deal,
    close_field,
    open_contest,
    played_out,
)


def stages(random):
    """Ways to cut a whole contest's cards short. No cards at all is the first stage."""

    def after_an_event(whole):
        ends = zip(whole.turns, accumulate(len(turn.draws) for turn in whole.turns), strict=True)
        stops = [end + random.randint(-3, 10) for turn, end in ends if turn.drawn_events]
        return whole.cards[: random.choice(stops) if stops else None]

    def late_in_a_pass(whole):
        end = len(whole.cards) // DECK_SIZE * DECK_SIZE
        return whole.cards[: end - random.randint(1, 12)]

    def last_minutes(minutes):
        return lambda whole: whole.cards[: -random.randint(1, 3 * minutes * len(whole.lines))]

    return [
        lambda whole: [],
        lambda whole: whole.cards[: random.randrange(len(whole.cards))],
        after_an_event,
        late_in_a_pass,
        last_minutes(2),
        last_minutes(1),
    ]


def states(count, seed):
    random = Random(seed)
    for charts, stop in islice(zip(cycle(STARTER), cycle(stages(random))), count):
        yield open_contest(charts, random.choice([2, 4, 6, 8, 8, 10, 10, 12]), random, stop)


def errors(games, reference):
    points = [100 * np.abs(np.subtract(chances(game), reference(game))) for game in games]
    worst = [float(seats.max()) for seats in points]
    return (
        f"{len(points)} states: mean {np.concatenate(points).mean():.2f} points, "
        f"{mean(worst):.2f} for each state's worst seat, largest {max(worst):.2f}"
    )


def timed(game):
    start = time.process_time()
    chances(game)
    return time.process_time() - start


def every_turn(setup, random):
    whole = Game(setup, any_deal(random))
    stops = accumulate((len(turn.draws) for turn in whole.turns[:-1]), initial=0)
    return [Game(setup, whole.cards[:stop]) for stop in stops]


def test_error_against_the_real_engine(report):
    games = states(int(os.environ.get("ODDS_STATES", "12")), seed=101)
    report("Odds against 20,000 `Game` playouts", errors(games, lambda g: played_out(g, 20_000)))


def test_error_against_many_more_playouts(report):
    result = errors(states(204, seed=102), lambda game: play_out(game, 50_000).shares())
    report("Odds against 50,000 array playouts", result)


def test_time_on_the_starter_foods(report):
    random = Random(103)
    for size in (8, 10, 12):
        contests = [every_turn(close_field(charts, size, random), random) for charts in STARTER]
        times = [[timed(game) for game in games] for games in contests]
        slowest = max(float(np.median(food)) for food in times)
        result = f"{spread(np.concatenate(times))}; slowest food's median {ms(slowest)}"
        report(f"Odds for a turn, {size} eaters", result)


def test_time_on_extreme_charts(report):
    for name, setup in EXTREMES.items():
        unseen = replace(setup, charts=replace(setup.charts))
        report(f"Odds before the first card, tables included: {name}", ms(timed(Game(unseen))))
