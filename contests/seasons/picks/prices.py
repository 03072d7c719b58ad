"""What a right pick pays."""

from decimal import Decimal

from contests.models import Contest

MOST_POINTS = 20


def pays(chance: float) -> Decimal:
    """To the hundredth, so that a table adds up to what its pickers were shown."""
    return round(Decimal(1 / max(chance, 1 / MOST_POINTS)), 2)


def chances_at_lock(contest: Contest) -> list[float]:
    chances: list[float] = contest.odds.get(drawn=0).chances
    return chances
