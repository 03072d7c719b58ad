"""Whole seasons of six stables on the starter box, played through the engine with no database."""

import random
from collections import Counter
from heapq import nlargest
from itertools import product

from charts.pieces.forecast import forecast
from charts.pieces.shifting import shifted
from charts.starter.box import DECK, EATERS, EVENTS, FOODS, PUSH_CHARTS
from contests.engine.game import Game
from contests.engine.places import placings
from contests.engine.setup import Charts, Entrant, Setup
from contests.seasons.lineups import _SPECIALISTS
from contests.seasons.points import USUAL_POINTS, points_for
from contests.seasons.stables.board import snake
from contests.seasons.stables.drift import drifted
from contests.seasons.stables.strategy import best_plan, best_signing, worth

STABLES, EATERS_EACH, STARTS, SEATS, CONTESTS = 6, 4, 3, 10, 10


class ManagedSeason:
    """One calendar, draft, run of conditions and set of shuffles, to play under each manager."""

    def __init__(self, chance):
        self.foods = chance.sample(FOODS, CONTESTS)
        self.pool = _pool(self.foods, chance)
        self.by_card = [_worth(food, dict.fromkeys(self.pool, 0)) for food in self.foods]
        self.stables, free = [[] for _ in range(STABLES)], list(self.pool)
        for seat in snake(dict.fromkeys(range(STABLES), EATERS_EACH)):
            owned = self.stables[seat]
            owned.append(best_signing(self.by_card, owned, free, STARTS))
            free.remove(owned[-1])
        chance.shuffle(self.stables)
        self.plans = [best_plan(self.by_card, dict.fromkeys(s, STARTS)) for s in self.stables]
        self.conditions = [dict.fromkeys(self.pool, 0)]
        for _ in self.foods[1:]:
            self.conditions.append({n: drifted(c, chance) for n, c in self.conditions[-1].items()})
        self.seeds = [chance.random() for _ in self.foods]

    def play(self, manager):
        """The first stable's points under this manager, and whether it came top."""
        owned, used, seated = list(self.stables[0]), Counter(), Counter()
        undrafted = [n for n in self.pool if not any(n in rival for rival in self.stables[1:])]
        points = [0] * STABLES
        for week, food in enumerate(self.foods):
            starts = {n: STARTS - used[n] for n in undrafted}
            entered = [manager(self, week, owned, starts), *(plan[week] for plan in self.plans[1:])]
            used[entered[0]] += 1
            chance = random.Random(self.seeds[week])
            able = [n for n in chance.sample(undrafted, len(undrafted)) if n in self.by_card[week]]
            fillers = sorted((n for n in able if n not in owned), key=seated.__getitem__)
            field = [n for n in (*entered, *fillers) if n is not None][:SEATS]
            seated.update(field)
            for eater, prize in _contest(food, field, self.conditions[week], chance):
                if eater in entered:
                    points[entered.index(eater)] += prize
        return float(points[0]), points[0] == max(points)

    def seen_from(self, week):
        """The contests to come: this week's by condition, and the rest by the cards."""
        return [_worth(self.foods[week], self.conditions[week]), *self.by_card[week + 1 :]]


# A manager returns the week's entry, and may first change `owned` by a claim.


def autopilot(season, week, owned, starts):
    return season.plans[0][week]


def enters_at_random(season, week, owned, starts):
    able = [n for n in owned if n in season.by_card[week] and starts[n]]
    return random.Random(season.seeds[week - 1]).choice(able) if able else None


def follows_condition(season, week, owned, starts):
    return best_plan(season.seen_from(week), {n: starts[n] for n in owned})[0]


def works_the_claims(season, week, owned, starts):
    """Follows condition, and claims one of the week's three best free eaters if that helps."""
    ahead = season.seen_from(week)

    def planned(eaters):
        plan = best_plan(ahead, {n: starts[n] for n in eaters})
        return sum(each.get(n, 0) for each, n in zip(ahead, plan, strict=True))

    free = [n for n in starts if n not in owned and starts[n] and n in ahead[0]]
    swaps = product(nlargest(3, free, key=ahead[0].get), owned)
    options = [[new if n == old else n for n in owned] for new, old in swaps]
    owned[:] = max([owned, *options], key=planned)
    return follows_condition(season, week, owned, starts)


def _pool(foods, chance):
    """As a new season's: each food's best eaters, and then those who can enter most contests."""
    rated = [_expected(food, dict.fromkeys(range(len(EATERS)), 0)) for food in foods]
    best = {n for each in rated for n in nlargest(_SPECIALISTS, each, key=lambda n: each[n].total)}
    reach = Counter(n for each in rated for n in each if n not in best)
    rest = sorted(reach, key=lambda n: -reach[n] * chance.uniform(0.75, 1))
    return sorted(best) + rest[: max(SEATS * EATERS_EACH - len(best), 0)]


def _ratings(food, conditions):
    cards = {n: EATERS[n].ratings.get(food.chart.name) for n in conditions}
    return {n: shifted(rating, conditions[n]) for n, rating in cards.items() if rating}


def _expected(food, conditions):
    totals = forecast(food.chart, PUSH_CHARTS[food.push], DECK)
    return {n: totals[rating] for n, rating in _ratings(food, conditions).items()}


def _worth(food, conditions):
    return worth(_expected(food, conditions), SEATS, USUAL_POINTS)


def _contest(food, field, conditions, chance):
    ratings = _ratings(food, conditions)
    entrants = tuple(Entrant(str(n), ratings[n]) for n in field)
    setup = Setup(Charts(food.chart, PUSH_CHARTS[food.push], EVENTS, DECK), entrants)
    placed = placings(Game(setup, (c for _ in range(9) for c in chance.sample(range(101), 101))))
    level = Counter(placing.place for placing in placed)
    return [(field[p.line.seat], points_for(USUAL_POINTS, p.place, level[p.place])) for p in placed]
