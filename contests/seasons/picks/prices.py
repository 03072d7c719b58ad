"""What a right pick pays."""

from decimal import Decimal

from django.db.models import QuerySet

from charts.queries import compiled
from contests.models import Contest, Odds

MOST_POINTS = 20


def pays(chance: float) -> Decimal:
    """To the hundredth, so that a table adds up to what its pickers were shown."""
    return round(Decimal(1 / max(chance, 1 / MOST_POINTS)), 2)


def chances_at_lock(contest: Contest) -> list[float]:
    return _opening_odds(contest.pk)[0]


@compiled
def _opening_odds(contest: int) -> QuerySet[Odds, list[float]]:
    return Odds.objects.filter(contest=contest, drawn=0).values_list("chances", flat=True)
