"""Making a rating better or worse."""

from charts.pieces.grade import GRADES, Grade
from charts.pieces.rating import Rating


def shifted(rating: Rating, steps: int) -> Rating:
    """So many grades better. Both ends stop at the chart's edge, so a range keeps its width."""
    steps = max(rating.worst - Grade.X, min(steps, rating.best))
    return Rating(GRADES[rating.best - steps], GRADES[rating.worst - steps])
