"""Whole seasons of six stables on the starter box, played through the engine with no database."""

from collections import Counter

from charts.pieces.forecast import forecast
from charts.starter.box import DECK, EATERS, EVENTS, FOODS, PUSH_CHARTS
from contests.engine.game import Game
from contests.engine.places import placings
from contests.engine.setup import Charts, Entrant, Setup
from contests.seasons.points import USUAL_POINTS, points_for
from contests.seasons.stables.draft import snake
from contests.seasons.stables.strategy import best_plan, best_signing, worth

STABLES, EATERS_EACH, STARTS, SEATS = 6, 4, 3, 10


def planned_and_random(chance):
    """One stable's (points, whether it came top) when it plans, and when it enters at random."""
    foods = chance.sample(FOODS, 10)
    reach = Counter(n for n, e in enumerate(EATERS) for f in foods if f.chart.name in e.ratings)
    free = [n for n, _ in reach.most_common(SEATS * EATERS_EACH)]
    worths = [worth(_expected(food, free), SEATS, USUAL_POINTS) for food in foods]
    stables = [[] for _ in range(STABLES)]
    for seat in snake(dict.fromkeys(range(STABLES), EATERS_EACH)):
        owned = stables[seat]
        owned.append(best_signing(worths, owned, free, STARTS))
        free.remove(owned[-1])
    chance.shuffle(stables)
    plans = [best_plan(worths, dict.fromkeys(owned, STARTS)) for owned in stables]
    careless = _at_random(worths, stables[0], chance)
    return [_play(foods, [mine, *plans[1:]], free, chance) for mine in (plans[0], careless)]


def _expected(food, eaters):
    totals = forecast(food.chart, PUSH_CHARTS[food.push], DECK)
    ratings = {n: EATERS[n].ratings.get(food.chart.name) for n in eaters}
    return {n: totals[rating] for n, rating in ratings.items() if rating}


def _at_random(worths, owned, chance):
    plan = []
    for eligible in worths:
        able = [n for n in owned if n in eligible and plan.count(n) < STARTS]
        plan.append(chance.choice(able) if able else None)
    return plan


def _play(foods, plans, free, chance):
    points = [0] * STABLES
    for food, entered in zip(foods, zip(*plans, strict=True), strict=True):
        fillers = list(_expected(food, chance.sample(free, len(free))))
        field = [n for n in (*entered, *fillers) if n is not None][:SEATS]
        entrants = tuple(Entrant(str(n), EATERS[n].ratings[food.chart.name]) for n in field)
        setup = Setup(Charts(food.chart, PUSH_CHARTS[food.push], EVENTS, DECK), entrants)
        placed = placings(
            Game(setup, (c for _ in range(9) for c in chance.sample(range(101), 101)))
        )
        level = Counter(placing.place for placing in placed)
        for placing in placed:
            if (eater := field[placing.line.seat]) in entered:
                prize = points_for(USUAL_POINTS, placing.place, level[placing.place])
                points[entered.index(eater)] += prize
    return float(points[0]), points[0] == max(points)
