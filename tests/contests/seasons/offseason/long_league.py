"""A league of many seasons from the starter box, played through the engine with no database."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, median

from charts.pieces.forecast import forecast
from charts.starter.box import DECK, EATERS, EVENTS, FOODS, PUSH_CHARTS
from contests.engine.game import Game
from contests.engine.places import placings
from contests.engine.setup import Charts, Entrant, HouseRules, Setup
from contests.seasons.equal_starts import share_starts
from contests.seasons.offseason.careers import (
    Card,
    Level,
    first_career,
    name_forms,
    off_season,
    top_ten_level,
)
from contests.seasons.points import USUAL_POINTS, points_for

CHARTS = {f.chart.name: Charts(f.chart, PUSH_CHARTS[f.push], EVENTS, DECK) for f in FOODS}
FOOD_KEYS = tuple(CHARTS)
EATERS_IN_SEASON, CONTESTS, SEATS, FINALISTS = 16, 10, 10, 6
CALENDAR, FINAL = FOOD_KEYS[:CONTESTS], FOOD_KEYS[0]


def founders(rng):
    return [
        Card(n, e.name, e.ratings, first_career(e.ratings, rng, e.age))
        for n, e in enumerate(EATERS)
    ]


def crowd(count, rng):
    """Ageing eaters with the founders' cards, over and over."""
    ratings = [EATERS[n % len(EATERS)].ratings for n in range(count)]
    return [Card(n, f"Eater {n}", each, first_career(each, rng)) for n, each in enumerate(ratings)]


class LongLeague:
    """The active cards, and all that has happened to them. `pass_year` is one off-season."""

    def __init__(self, cards, rng, foods=FOOD_KEYS):
        self.cards, self.rng, self.foods = list(cards), rng, foods
        self.level = Level.of(cards)
        self.taken = {form for card in cards for form in name_forms(card.name)}
        self.next_key = max((card.key for card in cards), default=0) + 1
        self.rookies, self.outcomes = [], []
        self.debuts = {}
        self.careers = {}  # Seasons played by each rookie who has retired.

    def pass_year(self):
        characters = [rookie.character for rookie in self.rookies]
        outcome = off_season(self.cards, self.foods, self.level, self.taken, self.rng, characters)
        self.outcomes.append(outcome)
        self.level = outcome.level
        before, self.cards = self.cards, []
        for card in before:
            if not (aged := outcome.aged.get(card.key)):
                self.cards.append(card)
            elif not aged.retires:
                self.cards.append(Card(card.key, card.name, aged.ratings, aged.career))
            elif card.key in self.debuts:
                self.careers[card.key] = len(self.outcomes) - self.debuts[card.key]
        for rookie in outcome.rookies:
            self.cards.append(Card(self.next_key, rookie.name, rookie.ratings, rookie.career))
            self.debuts[self.next_key] = len(self.outcomes)
            self.next_key += 1
            self.taken |= name_forms(rookie.name)
            self.rookies.append(rookie)
        return outcome

    def thinnest_food(self):
        return min(sum(food in card.ratings for card in self.cards) for food in self.foods)


def play_contest(food, field, rng, eat_off=False):
    """The (key, place, points) of each card, best first."""
    entrants = tuple(Entrant(str(card.key), card.ratings[food]) for card in field)
    setup = Setup(CHARTS[food], entrants, HouseRules(eat_off=eat_off))
    placed = placings(Game(setup, (c for _ in range(99) for c in rng.sample(range(101), 101))))
    level = Counter(placing.place for placing in placed)
    return [
        (field[p.line.seat].key, p.place, points_for(USUAL_POINTS, p.place, level[p.place]))
        for p in placed
    ]


def expected(food, cards):
    """By key, for those who are rated for the food, best first."""
    totals = forecast(CHARTS[food].food, CHARTS[food].push, DECK)
    rated = {card.key: totals[card.ratings[food]] for card in cards if food in card.ratings}
    return dict(sorted(rated.items(), key=lambda item: -item[1].total))


def choose_eaters(cards, count, rng, have=(), specialists=0):
    """The season's cards by key, as `lineups.top_up_eaters` chooses them from the database."""
    reach = {card.key: sum(f in card.ratings for f in (*CALENDAR, FINAL)) for card in cards}
    ranked = sorted(filter(reach.get, reach), key=lambda key: -reach[key] * rng.uniform(0.75, 1))
    rated = {food: expected(food, cards) for food in CALENDAR}
    ranked.sort(key=lambda key: key not in rated[FINAL])
    chosen = {*have, *(key for each in rated.values() for key in list(each)[:specialists])}

    def add(keys, many):
        chosen.update([key for key in keys if key not in chosen][: max(many, 0)])

    add(ranked, count - len(chosen))
    for each in rated.values():
        add(filter(each.__contains__, ranked), SEATS - len(chosen & each.keys()))
    return {card.key: card for card in cards if card.key in chosen}


def play_calendar(eaters, fields, rng):
    """The results of each contest with these fields of keys, and last those of the final."""
    results = [
        play_contest(food, [eaters[key] for key in field], rng)
        for food, field in zip(CALENDAR, fields, strict=True)
    ]
    table = Counter()
    for key, _, points in chain(*results):
        table[key] += points
    finalists = [eaters[key] for key, _ in table.most_common() if FINAL in eaters[key].ratings]
    return [*results, play_contest(FINAL, finalists[:FINALISTS][::-1], rng, eat_off=True)]


def play_season(cards, rng):
    """The champion's key, after the usual calendar of ten contests and a final."""
    eaters = choose_eaters(cards, EATERS_IN_SEASON, rng)
    eligible = [[key for key, card in eaters.items() if food in card.ratings] for food in CALENDAR]
    return play_calendar(eaters, share_starts(eligible, SEATS, {}, rng), rng)[-1][0][0]


@dataclass(frozen=True)
class History:
    """Each list has an item for each season."""

    league: LongLeague
    champions: list
    top_ten: list
    thinnest_food: list

    @property
    def drift(self):
        """How many grades better the top ten were in the second half than in the first season."""
        return self.top_ten[0] - fmean(self.top_ten[len(self.top_ten) // 2 :])

    @property
    def median_career(self):
        """Of the rookies of the first half only: among later ones, only short careers are over."""
        league, seasons = self.league, len(self.champions)
        early = {key: debut for key, debut in league.debuts.items() if debut <= seasons // 2}
        return median(league.careers.get(key, seasons - debut) for key, debut in early.items())


def play_years(seed, seasons=50, play=play_season):
    """`play(cards, rng)` plays one season, and what it returns is kept in `champions`."""
    rng = random.Random(seed)
    league = LongLeague(founders(rng), rng)
    history = History(league, [], [], [])
    for season in range(seasons):
        if season:
            league.pass_year()
        history.top_ten.append(top_ten_level(league.cards))
        history.thinnest_food.append(league.thinnest_food())
        history.champions.append(play(league.cards, rng))
    return history
