import random
from dataclasses import replace
from statistics import fmean, median, stdev

import pytest

from charts.pieces.event_charts import REQUIRED, EventCharts
from charts.pieces.forecast import forecast
from charts.pieces.rating import Rating
from charts.starter.box import DECK, FOODS, StarterFood
from charts.starter.generator import generate
from charts.starter.pushes import push_chart_for
from contests.engine.setup import Entrant, Setup
from tests.charts.starter.trials import charts_of, games, record_rate, suggested_fields
from tests.stacked import banded, entry

every_food = pytest.mark.parametrize("food", FOODS, ids=lambda food: food.chart.name)


@every_food
def test_totals_spread_by_10_to_15_percent(food):
    assert 0.10 <= stdev(suggested_fields(food).forms) <= 0.15


@every_food
def test_the_best_eater_beats_the_real_record_in_1_to_8_percent_of_contests(food):
    assert 0.01 <= record_rate(food) <= 0.08


@every_food
def test_the_favourite_of_each_suggested_field_wins_30_to_55_percent_of_the_time(food):
    assert all(0.30 <= share <= 0.55 for share in suggested_fields(food).favourite_wins)


@every_food
def test_a_suggested_field_has_a_close_second_and_a_long_tail(food):
    shares = suggested_fields(food).shares
    assert median(places[1] for places in shares) >= 0.86
    assert 0.15 <= median(places[-1] for places in shares) <= 0.43


@every_food
def test_the_push_is_worth_2_to_5_percent_of_a_total(food):
    trial = suggested_fields(food)
    assert 0.02 <= trial.pushed / trial.eaten <= 0.05


def test_about_one_entrant_in_a_hundred_fails_to_finish():
    assert 0.007 <= fmean(suggested_fields(food).unfinished for food in FOODS) <= 0.014


@pytest.mark.parametrize(("minutes", "record"), [(2, 1000), (10, 7600), (30, 500_000)])
def test_the_forecast_matches_contests_played_without_events(minutes, record):
    food = StarterFood(generate("Buns", "buns", minutes, record), record, push_chart_for(record))
    quiet = EventCharts.read({name: banded([entry("none")]) for name in REQUIRED})
    charts = replace(charts_of(food), events=quiet)
    ratings = ["A-D", "A-X", "C-H", "A", "M", "X"]
    setup = Setup(charts, tuple(Entrant(text, Rating.parse(text)) for text in ratings))
    played = [[line.total for line in game.lines] for game in games(setup, 1500, random.Random(1))]
    for eater, totals in zip(setup.field, zip(*played, strict=True), strict=True):
        expected = forecast(charts.food, charts.push, DECK)[eater.rating]
        standard_error = expected.spread / len(totals) ** 0.5
        assert fmean(totals) == pytest.approx(expected.total, abs=4 * standard_error)
        assert stdev(totals) == pytest.approx(expected.spread, rel=0.1)
