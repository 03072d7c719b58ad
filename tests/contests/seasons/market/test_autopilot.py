import random

from contests.seasons.stables import managers
from contests.seasons.stables.market import trades
from contests.seasons.stables.market.autopilot import valuation
from contests.seasons.stables.market.valuation import LEAST_GAIN, Valuation
from contests.seasons.stables.models import Claim
from contests.seasons.stables.outlook import Outlook
from contests.seasons.standings import standings
from roster.models import Eater
from tests import cast
from tests.contests.seasons.managed_seasons import STARTS, ManagedSeason
from tests.contests.seasons.market.dealing import free, held, lock_next, offer, play_next, status


def test_autopilot_answers_at_once_and_says_why(adas, robots):
    poor = offer(adas, robots, gives=2, gets=0)
    assert status(poor) == "declined"
    assert "fewer points" in poor.reason
    star = held(adas)[0]
    good = offer(adas, robots, gives=0, gets=2)
    assert status(good) == "accepted"
    assert "more points" in good.reason
    assert star in held(robots)


def test_a_stable_that_falls_to_autopilot_answers_its_offers_and_drops_its_own(
    season, adas, maxs, max_
):
    offers = [offer(adas, maxs, 2, 0), offer(adas, maxs, 0, 2), offer(adas, maxs, 0, 1)]
    own = offer(maxs, adas, 0, 2)
    managers.step_down(season, maxs.pk, max_)
    assert [*map(status, offers), status(own)] == ["declined", "accepted", "lapsed", "lapsed"]


def test_no_run_of_offers_leaves_autopilot_worse_off(season, adas, robots, ada):
    play_next(season)
    chance, measure = random.Random(3), valuation(Outlook(season))
    points = [measure.points(held(robots))]
    for _ in range(25):
        swap = [
            chance.sample(held(each), n) for n in [chance.randint(1, 2)] for each in (adas, robots)
        ]
        made = trades.propose(season, ada, robots.pk, *swap)
        if made.status == "accepted":
            points.append(measure.points(held(robots)))
        else:
            assert measure.points(held(robots)) == points[-1]
    assert len(points) > 1
    assert points == sorted(set(points))


def test_each_of_thousands_of_offers_that_autopilot_takes_is_a_step_up():
    chance, taken = random.Random(13), 0
    for _ in range(20):
        season = ManagedSeason(chance)
        used = {pk: chance.randint(0, STARTS) for pk in season.pool}
        final = dict.fromkeys(chance.sample(season.pool, 6), 3.0)
        measure = Valuation(season.by_card[chance.randrange(8) :], STARTS, used, 1, final)
        owned = season.stables[0]
        for _ in range(100):
            many, others = chance.randint(1, 3), [pk for pk in season.pool if pk not in owned]
            after = chance.sample(owned, len(owned) - many) + chance.sample(others, many)
            if measure.verdict(owned, after)[0]:
                assert measure.points(after) > measure.points(owned) + LEAST_GAIN - 1e-6
                owned, taken = after, taken + 1
    assert taken > 50


def test_a_spent_star_is_not_given_away_if_they_would_be_kept_or_sit_the_final():
    def verdict(keeps, final):
        return Valuation([{1: 9, 2: 2}] * 2, 2, {1: 2}, keeps, final).verdict([1], [2])

    assert verdict(0, {})[0]
    assert verdict(1, {}) == (
        False,
        "Autopilot expects 10.0 fewer points, chiefly from its keepers next season.",
    )
    assert verdict(0, {1: 6}) == (
        False,
        "Autopilot expects 2.0 fewer points, chiefly in the final.",
    )


def test_autopilot_counts_the_final_for_the_leaders_only_where_it_scores(season):
    play_next(season)
    leaders = {row.key for row in standings(season).rows[:6]}
    assert valuation(Outlook(season)).in_the_final.keys() == leaders
    season.final_scores = False
    assert not valuation(Outlook(season)).in_the_final


def test_autopilot_replaces_a_retired_eater_and_makes_no_other_claim(season, adas, robots):
    gone, hers, best = held(robots)[0], held(adas), free(season)[0]
    worth = Outlook(season).worths[0]
    Eater.objects.filter(pk__in=[gone, hers[0]]).update(retired=True)
    lock_next(season)
    claim = Claim.objects.get()
    assert (claim.stable, claim.release_id, worth[claim.eater_id]) == (robots, gone, worth[best])
    assert claim.eater_id in held(robots)
    assert set(held(adas)) == set(hers)
    cast.simulate(season)
    assert Claim.objects.count() == 1
