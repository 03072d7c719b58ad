import random
from statistics import fmean, stdev

from tests.contests.seasons.managed_seasons import planned_and_random

SEASONS = 1000


def test_planning_against_entering_at_random(report):
    chance = random.Random(2027)
    seasons = [planned_and_random(chance) for _ in range(SEASONS)]
    for name, results in zip(
        ("plans", "enters at random"), zip(*seasons, strict=True), strict=True
    ):
        points, tops = zip(*results, strict=True)
        error = stdev(points) / SEASONS**0.5
        result = f"{fmean(points):.1f} ± {error:.1f} points, top in {fmean(tops):.1%} of seasons"
        report(f"A stable that {name}", result)
