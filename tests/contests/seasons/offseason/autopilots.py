"""Six stables on autopilot, which last through a `long_league`."""

from collections import Counter
from heapq import nlargest

from contests.seasons.points import USUAL_POINTS
from contests.seasons.stables.board import snake
from contests.seasons.stables.models import USUAL_STABLE
from contests.seasons.stables.strategy import best_plan, best_signing, usual_starts, value, worth
from tests.contests.seasons.offseason.long_league import (
    CALENDAR,
    SEATS,
    choose_eaters,
    expected,
    play_calendar,
)

STABLES, KEEPS, SPECIALISTS = 6, 1, 2
STARTS = usual_starts(len(CALENDAR), USUAL_STABLE)


class Autopilots:
    """Pass `play_season` to `play_years`. `titles` counts each stable's, shared ones included."""

    def __init__(self):
        self.owned = {stable: [] for stable in range(STABLES)}
        self.points, self.titles = Counter(), Counter()

    def play_season(self, cards, rng):
        held = {key for keys in self.owned.values() for key in keys} & {c.key for c in cards}
        eaters = choose_eaters(cards, SEATS * USUAL_STABLE, rng, held, SPECIALISTS)
        worths = [worth(expected(f, eaters.values()), SEATS, USUAL_POINTS) for f in CALENDAR]
        self._draft(eaters, worths, rng)
        owners = {key: stable for stable, keys in self.owned.items() for key in keys}
        results = play_calendar(eaters, self._fields(worths, owners, rng), rng)
        self.points = Counter()
        for key, _, points in (result for contest in results for result in contest):
            if key in owners:
                self.points[owners[key]] += points
        self.titles.update(s for s in self.owned if self.points[s] == max(self.points.values()))
        return results[-1][0][0]

    def _draft(self, eaters, worths, rng):
        for stable, keys in self.owned.items():
            able = [key for key in keys if key in eaters]
            self.owned[stable] = nlargest(KEEPS, able, key=lambda key: value(worths, key, STARTS))
        free = [key for key in eaters if not any(key in keys for keys in self.owned.values())]
        worst_first = sorted(rng.sample(range(STABLES), STABLES), key=self.points.__getitem__)
        for stable in snake({s: USUAL_STABLE - len(self.owned[s]) for s in worst_first}):
            self.owned[stable].append(key := best_signing(worths, self.owned[stable], free, STARTS))
            free.remove(key)

    def _fields(self, worths, owners, rng):
        """Each stable's entry, and of the undrafted whoever has started least."""
        plans = [best_plan(worths, dict.fromkeys(keys, STARTS)) for keys in self.owned.values()]
        starts = Counter()
        for able, entries in zip(worths, zip(*plans, strict=True), strict=True):
            field = [key for key in entries if key is not None]
            free = sorted(
                (k for k in able if k not in owners), key=lambda k: starts[k] + rng.random()
            )
            field += free[: SEATS - len(field)]
            starts.update(field)
            yield rng.sample(field, len(field))
