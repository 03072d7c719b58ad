import random
from statistics import fmean

import pytest

from charts.pieces.forecast import Expected, forecast
from charts.pieces.rating import Rating
from charts.starter.box import DECK, FOODS, PUSH_CHARTS
from contests.engine.setup import Entrant, Setup
from roster.eaters.rating.fit import OutOfReach, Scale
from tests.charts.starter.trials import charts_of, games

every_food = pytest.mark.parametrize("food", FOODS, ids=lambda food: food.chart.name)


def worth(food=FOODS[0], single_grade_up=2):
    return forecast(food.chart, PUSH_CHARTS[food.push], DECK, single_grade_up)


def alone(scale, totals):
    (fit,) = scale.fit([totals])
    return fit


def width(fit):
    return fit.rating.worst - fit.rating.best


@every_food
@pytest.mark.parametrize("single_grade_up", [1, 2])
def test_every_average_within_reach_is_met_to_three_per_cent(food, single_grade_up):
    expected = worth(food, single_grade_up)
    scale = Scale(expected)
    for average in range(scale.lowest, scale.highest + 1, scale.highest // 300):
        for shape in ([1], [1, 1], [0.85, 1.15], [0.2, 1, 1.8]):
            fit = alone(scale, [average * share for share in shape])
            assert (fit.average, fit.beyond) == (average, None)
            assert abs(expected[fit.rating].total - average) <= 0.03 * average


def test_one_result_gets_a_single_grade_whenever_one_is_near_enough():
    singles = [each.total for rating, each in worth().items() if rating.is_single]
    scale = Scale(worth())
    for total in range(1000, 6800, 25):
        near = any(abs(single - total) * 100 <= 3 * total for single in singles)
        assert width(alone(scale, [total])) == (0 if near else 1)


@pytest.mark.parametrize("average", [1500, 2500, 4000, 5000])
def test_the_erratic_get_wider_ranges_than_the_steady(average):
    scale = Scale(worth())
    steady, erratic = scale.fit([[average - gap, average, average + gap] for gap in (20, 1200)])
    assert 0 < width(steady) <= 3 < width(erratic)


@pytest.mark.parametrize(
    ("totals", "rating", "beyond"),
    [
        ([9000], "A-B", OutOfReach.ABOVE),
        ([9000, 8000], "A-B", OutOfReach.ABOVE),
        ([300], "W-X", OutOfReach.BELOW),
        ([0, 0], "W-X", OutOfReach.BELOW),
    ],
)
def test_an_average_out_of_reach_gets_the_nearest_rating_and_a_flag(totals, rating, beyond):
    fit = alone(Scale(worth()), totals)
    assert (str(fit.rating), fit.beyond) == (rating, beyond)


@every_food
@pytest.mark.parametrize("shape", [[1], [1, 1], [0.7, 1.3]])
def test_eating_more_never_earns_a_worse_card(food, shape):
    scale = Scale(worth(food))
    averages = range(0, scale.highest * 2, scale.highest // 200)
    expected = [alone(scale, [average * share for share in shape]).expected for average in averages]
    assert expected == sorted(expected)
    assert (expected[0], expected[-1]) == (scale.lowest, scale.highest)


@pytest.mark.parametrize("size", [5, 40, 1000])
@pytest.mark.parametrize("seed", range(5))
def test_in_one_file_whoever_ate_more_expects_no_less_however_erratic(seed, size):
    dice, scale = random.Random(seed), Scale(worth())
    levels = [dice.uniform(500, 7500) for _ in range(size)]
    eaters = [
        [level * dice.uniform(0.7, 1.3) for _ in range(dice.randint(1, 4))] for level in levels
    ]
    fits = sorted(scale.fit(eaters), key=lambda fit: (fit.average, fit.expected))
    assert [fit.expected for fit in fits] == sorted(fit.expected for fit in fits)
    assert all(fit.beyond or abs(fit.expected - fit.average) <= 0.03 * fit.average for fit in fits)


def test_a_gap_in_a_homemade_chart_is_flagged():
    scale = Scale({Rating.parse("A"): Expected(900, 9), Rating.parse("B"): Expected(100, 9)})
    fit = alone(scale, [700])
    assert (fit.expected, fit.beyond) == (900, OutOfReach.BETWEEN)


@pytest.mark.parametrize("food", [FOODS[0], FOODS[12]], ids=lambda food: food.chart.name)
def test_played_out_the_eaters_average_what_they_really_ate(food):
    scale = Scale(worth(food))
    histories = [[0.8], [0.6, 0.62], [0.2, 0.4, 0.6], [0.2]]
    fits = scale.fit([[food.record * share for share in shares] for shares in histories])
    field = tuple(Entrant(str(seat), fit.rating) for seat, fit in enumerate(fits))
    played = list(games(Setup(charts_of(food), field), 500, random.Random(1)))
    for seat, fit in enumerate(fits):
        mean = fmean(game.lines[seat].total for game in played if not game.lines[seat].out)
        assert mean == pytest.approx(fit.average, rel=0.04)
