"""What age does to an eater, on average."""

import random
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from charts.pieces.grade import Grade
from charts.pieces.rating import Rating
from contests.seasons.offseason.careers.grades import mean_grade

LONGEST_RISE = 11
_SLOPE = 0.14
_FASTEST_GAIN, _FASTEST_LOSS = 0.7, 1.2
# By years past the peak. The last holds from then on.
_RETIREMENT = (0, 0, 0.04, 0.09, 0.15, 0.22, 0.29, 0.36, 0.43, 0.5)


@dataclass(frozen=True)
class Career:
    """It remembers no ratings, so an edited card goes on from wherever it was put."""

    age: int
    peak: int
    """The age at which improving turns to fading. Hidden, like the rest."""
    talent: float = 1.0
    """How fast the eater improves, against the usual pace."""
    progress: float = 0.0
    """Grades gained or lost that are still too few to show on the card."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Career":
        return Career(**data)

    @property
    def past_peak(self) -> int:
        return self.age - self.peak

    @property
    def expected_change(self) -> float:
        """Grades gained by next season: fewer each year until the peak, and then ever more lost."""
        if self.past_peak < 0:
            return self._gain(-self.past_peak)
        return -min(_SLOPE * self.past_peak, _FASTEST_LOSS)

    @property
    def gains_to_come(self) -> float:
        return sum(self._gain(years) for years in range(1, 1 - self.past_peak))

    @property
    def retirement_chance(self) -> float:
        return _RETIREMENT[max(0, min(self.past_peak, len(_RETIREMENT) - 1))]

    def _gain(self, years_to_peak: int) -> float:
        return self.talent * min(_SLOPE * years_to_peak, _FASTEST_GAIN)


def first_career(
    ratings: Mapping[str, Rating], rng: random.Random, age: int | None = None
) -> Career:
    """For an eater who already has a card. Without an age, one as in a league long under way."""
    if age is None:
        established = ratings and mean_grade(ratings.values()) <= Grade.F
        age = rng.randint(25, 34) if established else round(rng.triangular(20, 39, 28))
    return _career(age, rng)


def rookie_career(rng: random.Random) -> Career:
    latecomer = rng.random() < 0.06
    return _career(rng.randint(28, 44) if latecomer else rng.randint(21, 27), rng, least_rise=2)


def _career(age: int, rng: random.Random, least_rise: int = -5) -> Career:
    """Whoever starts old peaks late, or their first off-season would be likely to be their last."""
    peak = max(rng.randint(27, 32), age + least_rise + rng.randint(0, 2))
    return Career(age, peak, talent=round(rng.uniform(0.6, 1.4), 2))
