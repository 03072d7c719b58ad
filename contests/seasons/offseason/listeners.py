"""A season that was made early gets its off-season when the one before it closes."""

from django.dispatch import receiver

from contests.seasons.models import Season
from contests.seasons.offseason.holding import hold_off_season_if_due
from contests.seasons.offseason.timing import waiting_seasons
from contests.seasons.signals import season_closed


@receiver(season_closed)
def _hold_for_waiting_season(season: Season, **_: object) -> None:
    if waiting_seasons(season.league).exists():
        hold_off_season_if_due(season.league)
