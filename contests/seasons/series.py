"""Which yearly event a contest is."""

from uuid import UUID, uuid4

from contests.models import Contest
from contests.seasons.models import Fixture, Season


def series_for(season: Season, contest: Contest) -> UUID:
    """That of the league's last contest with this name and food, or else a new one."""
    earlier = (
        Fixture.objects.filter(season__league=season.league_id)
        .filter(contest__name__iexact=contest.name, contest__food=contest.food_id)
        .exclude(series__in=season.fixtures.values("series"))
    )
    return earlier.order_by("pk").values_list("series", flat=True).last() or uuid4()
