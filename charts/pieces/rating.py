"""How good one eater is at one food, and which column a MOD card gives them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from charts.pieces.amount import plain
from charts.pieces.card import Mod
from charts.pieces.faults import RuleError, quoted
from charts.pieces.grade import GRADES, Grade

SINGLE_GRADE_REACH = 2

_RATING = re.compile(r"([A-Z])(?:\s*(?:-|TO)\s*([A-Z]))?")


@dataclass(frozen=True, slots=True)
class Rating:
    best: Grade
    worst: Grade

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "Rating":
        """Reads `C-H`, `c–h`, `C to H` and `T`."""
        if not (match := _RATING.fullmatch(plain(text).upper())):
            raise RuleError(f"{quoted(text)} is not a rating: use a range like C-H, or one grade.")
        first, second = match[1], match[2] or match[1]
        if max(first, second) > "X":
            raise RuleError(f"{quoted(text)} is off the chart: grades run from A to X.")
        if first > second:
            raise RuleError(f"{quoted(text)} is backwards: best grade first, {second}-{first}.")
        return Rating(Grade[first], Grade[second])

    def __str__(self) -> str:
        return self.best.name if self.is_single else f"{self.best.name}-{self.worst.name}"

    @property
    def is_single(self) -> bool:
        return self.best is self.worst

    def column(self, mod: Mod, single_grade_up: int = SINGLE_GRADE_REACH) -> Grade:
        """Plus counts up from the worst grade and minus down from the best, inside the range."""
        best, worst = self.best, self.worst
        if best is worst:
            return best.better(max(-SINGLE_GRADE_REACH, min(mod, single_grade_up)))
        if mod > 0:
            return GRADES[worst - mod] if worst - mod > best else best
        return GRADES[best - mod] if best - mod < worst else worst


RATINGS = tuple(Rating(best, worst) for best in GRADES for worst in GRADES[best:])
