from fractions import Fraction

from contests.seasons.points_race import points_race
from contests.seasons.standings import Result, tabulate


def race(*points):
    results = [Result(1, 7, 1, Fraction(each), contest=1) for each in points]
    return points_race(tabulate({7: "Chew Crew"}, results), rounds=1)


def test_two_seats_in_one_contest_both_count():
    assert race(10, 6) == race(16) != race(6)
