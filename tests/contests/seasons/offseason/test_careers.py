"""One eater's years, and leagues unlike the starter box."""

import json
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from charts.pieces.rating import RATINGS, Rating
from contests.seasons.offseason.careers import (
    Card,
    Career,
    Level,
    first_career,
    off_season,
    top_ten_level,
)
from contests.seasons.offseason.careers.grades import mean_grade, moved
from tests.contests.seasons.offseason.long_league import FOOD_KEYS, LongLeague, crowd, founders


def rated(text, foods=FOOD_KEYS):
    return dict.fromkeys(foods, Rating.parse(text))


def after(years, cards, foods=FOOD_KEYS):
    league = LongLeague(cards, Random(1), foods)
    for _ in range(years):
        league.pass_year()
    return league


def alone(career, text="K-M", times=100):
    """What one off-season does to a league of one, in that many tries."""
    cards = [Card(1, "Una", rated(text), career)]
    level = Level.of(cards)
    return [off_season(cards, FOOD_KEYS, level, (), Random(n)).aged[1] for n in range(times)]


def test_the_young_improve_and_the_old_fade():
    assert fmean(each.change for each in alone(Career(22, 30))) > 0.5
    assert fmean(each.change for each in alone(Career(35, 30)) if not each.retires) < -0.4


def test_whoever_retires_keeps_their_last_card_and_is_named_in_the_farewell():
    retired = [each for each in alone(Career(45, 30)) if each.retires]
    assert 30 < len(retired) < 70
    assert all(e.ratings == rated("K-M") and not e.change and "Una" in e.line for e in retired)


def test_the_change_reported_is_the_change_on_the_card():
    for each in alone(Career(22, 30), "B-D"):
        assert each.change == pytest.approx(2 - mean_grade(each.ratings.values()))
        assert each.career.age == 23


def test_an_edited_card_goes_on_from_where_it_was_put():
    league = after(3, founders(Random(1)))
    best = min(league.cards, key=lambda card: (card.career.past_peak > 0, top_ten_level([card])))
    league.cards[league.cards.index(best)] = replace(best, ratings=rated("T"))
    aged = league.pass_year().aged[best.key]
    assert not aged.retires
    assert mean_grade(aged.ratings.values()) == pytest.approx(19, abs=3)


def test_an_age_edited_down_does_not_buy_decades_of_improvement():
    assert all(each.career.peak <= 32 for each in alone(Career(20, 70), times=10))


def test_an_eater_who_starts_to_age_at_seventy_is_not_hurried_out():
    careers = [first_career(rated("K"), Random(n), age=70) for n in range(50)]
    assert all(career.age == 70 and career.retirement_chance < 0.25 for career in careers)


@pytest.mark.parametrize("change", [-30, -1, 1, 30])
def test_every_rating_keeps_its_width_and_stays_on_the_chart(change):
    before = {str(rating): rating for rating in RATINGS}
    ratings, _ = moved(before, change, Random(1))
    assert ratings != before
    for food, rating in ratings.items():
        assert Rating.parse(str(rating)) == rating
        assert rating.worst - rating.best == before[food].worst - before[food].best


def test_small_gains_add_up_on_a_card_of_one_food():
    ratings, progress = rated("M", ["Soup"]), 0
    for _ in range(10):
        ratings, progress = moved(ratings, 0.3 + progress, Random(1))
    assert ratings == rated("J", ["Soup"])


def test_years_at_the_edge_of_the_chart_store_nothing_up():
    assert moved(rated("A"), 3, Random(1)) == (rated("A"), 0)


def test_the_same_seed_gives_the_same_off_season_whatever_the_order_of_cards_and_foods():
    cards = founders(Random(1))
    first = off_season(cards, FOOD_KEYS, Level.of(cards), (), Random(2))
    assert first.rookies
    assert first == off_season(cards[::-1], FOOD_KEYS[::-1], Level.of(cards), (), Random(2))


def test_careers_and_levels_come_back_from_json_unchanged():
    league = after(2, founders(Random(1)))
    for stored in (league.level, Level.of([]), *(card.career for card in league.cards)):
        assert type(stored).from_json(json.loads(json.dumps(stored.to_json()))) == stored


def test_the_top_ten_level_is_the_mean_grade_of_the_ten_best_cards():
    cards = [Card(n, "", rated(text), None) for n, text in enumerate(["X", *["A-C", "D"] * 5])]
    assert top_ten_level([*cards, Card(99, "", {}, None)]) == 2


@pytest.mark.parametrize("ageing", [0, 3])
def test_eaters_left_alone_never_change_and_the_few_who_age_are_replaced(ageing):
    cards = [c if c.key < ageing else replace(c, career=None) for c in founders(Random(1))]
    league = after(40, cards)
    assert league.cards[: 60 - ageing] == cards[ageing:]
    assert len(league.cards) == 60
    assert all(len(outcome.aged) == ageing for outcome in league.outcomes)
    assert len(league.rookies) >= 2 * ageing


def test_stars_who_are_left_alone_do_not_drag_down_those_who_age():
    league = LongLeague(founders(Random(1)), Random(1))
    start = top_ten_level(league.cards)
    league.cards += [Card(-n, f"Star {n}", rated("A"), None) for n in range(1, 30)]
    for _ in range(20):
        league.pass_year()
    assert top_ten_level(c for c in league.cards if c.career) == pytest.approx(start, abs=1)


def test_ratings_on_retired_foods_are_kept_and_new_foods_gain_eaters():
    league = LongLeague(founders(Random(1)), Random(1), (*FOOD_KEYS[1:], "Soup"))
    retired = {card.key: card.ratings.get(FOOD_KEYS[0]) for card in league.cards}
    for _ in range(8):
        league.pass_year()
        assert all(card.ratings.get(FOOD_KEYS[0]) == retired.get(card.key) for card in league.cards)
    assert league.thinnest_food() >= 20


@pytest.mark.parametrize("count", [1, 100])
def test_a_league_of_one_food_or_a_hundred_keeps_its_level_and_its_eaters(count):
    rng, foods = Random(1), [f"Food {n}" for n in range(count)]
    cards = []
    for card in founders(rng):
        own = list(card.ratings.values())
        menu = rng.sample(foods, max(1, count // 3))
        cards.append(replace(card, ratings={food: rng.choice(own) for food in menu}))
    league, thinnest = after(30, cards, foods), after(0, cards, foods).thinnest_food()
    assert top_ten_level(league.cards) == pytest.approx(top_ten_level(cards), abs=1)
    assert league.thinnest_food() >= min(thinnest, 20)
    assert len(league.cards) == 60


def test_a_food_with_just_twenty_eaters_never_loses_one():
    cards = [
        replace(card, ratings=rated("K", [FOOD_KEYS[card.key % 3]])) for card in founders(Random(1))
    ]
    league = LongLeague(cards, Random(1), FOOD_KEYS[:3])
    for _ in range(30):
        league.pass_year()
        assert league.thinnest_food() >= 20


def test_two_thousand_eaters_keep_their_level_and_their_rookies_are_all_different():
    cards = crowd(2000, Random(1))
    league = after(3, cards)
    assert len({card.name for card in league.cards}) == 2000
    assert fmean(Level.of(league.cards).grades) == pytest.approx(
        fmean(league.level.grades), abs=0.5
    )


def test_a_level_taken_from_an_empty_league_is_taken_again_once_it_has_eaters():
    cards = founders(Random(1))
    assert off_season(cards, FOOD_KEYS, Level.of([]), (), Random(1)).level == Level.of(cards)


@pytest.mark.parametrize("foods", [(), FOOD_KEYS])
def test_unrated_eaters_age_and_retire(foods):
    league = after(30, [Card(1, "Una", {}, Career(30, 30))], foods)
    assert [set(card.ratings) for card in league.cards] == [set(foods)]
    assert league.rookies


def test_a_league_with_no_eaters_has_an_empty_off_season():
    outcome = off_season([], FOOD_KEYS, Level.of([]), (), Random(1))
    assert (outcome.aged, outcome.rookies) == ({}, [])
