"""What a set of eaters is worth to autopilot. Plain Python."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

from contests.seasons.stables.strategy import Worth, best_plan, value

LEAST_GAIN = 0.5
"""Points. Autopilot does not trade for less."""


@dataclass(frozen=True)
class Valuation:
    """One measure for every offer, so that no run of trades can lead autopilot downhill."""

    contests: Sequence[Worth]
    starts_each: int
    starts_used: Mapping[int, int]
    keeps: int
    in_the_final: Mapping[int, float]
    """The points to expect there from each eater who is on course for it."""

    def parts(self, eaters: Collection[int]) -> dict[str, float]:
        """The points to expect from these eaters, by where they would be earned."""
        starts = {pk: max(self.starts_each - self.starts_used.get(pk, 0), 0) for pk in eaters}
        plan = zip(self.contests, best_plan(self.contests, starts), strict=True)
        # Next season's calendar is unknown, so what is left of this one stands in for it.
        fresh = (value(self.contests, pk, self.starts_each) for pk in eaters)
        return {
            "in the contests to come": sum(worth[pk] for worth, pk in plan if pk is not None),
            "in the final": sum(self.in_the_final.get(pk, 0) for pk in eaters),
            "from its keepers next season": sum(nlargest(self.keeps, fresh)),
        }

    def points(self, eaters: Collection[int]) -> float:
        return sum(self.parts(eaters).values())

    def verdict(self, now: Collection[int], after: Collection[int]) -> tuple[bool, str]:
        """Whether to swap one set of eaters for the other, and why."""
        before = self.parts(now)
        gains = {where: points - before[where] for where, points in self.parts(after).items()}
        gain = sum(gains.values())
        if abs(gain) < LEAST_GAIN:
            return False, "Autopilot expects to gain nothing worth a trade."
        chiefly = max(gains, key=lambda where: gains[where] * gain)
        more = "more" if gain > 0 else "fewer"
        return gain > 0, f"Autopilot expects {abs(gain):.1f} {more} points, chiefly {chiefly}."
