import random
from statistics import fmean, stdev

from tests.contests.seasons.managed_seasons import (
    ManagedSeason,
    autopilot,
    enters_at_random,
    follows_condition,
    works_the_claims,
)

SEASONS = 1000
MANAGERS = {
    "enters at random": enters_at_random,
    "is on autopilot": autopilot,
    "follows condition": follows_condition,
    "follows condition and works the claims": works_the_claims,
}


def test_following_condition_and_working_the_claims_beats_autopilot_by_a_twentieth(report):
    chance = random.Random(2027)
    seasons = (ManagedSeason(chance) for _ in range(SEASONS))
    played = [{manager: s.play(manager) for manager in MANAGERS.values()} for s in seasons]
    means = {}
    for name, manager in MANAGERS.items():
        points, tops = zip(*(season[manager] for season in played), strict=True)
        means[manager], error = fmean(points), stdev(points) / SEASONS**0.5
        result = f"{fmean(points):.1f} ± {error:.1f} points, top in {fmean(tops):.1%} of seasons"
        report(f"A stable that {name}", result)
    assert means[works_the_claims] >= 1.05 * means[autopilot]
