"""What the league does about the news from the floors below."""

from django.dispatch import receiver

from contests.history.awards import give_awards
from contests.seasons.models import Season
from contests.seasons.signals import season_closed


@receiver(season_closed)
def _give_awards(season: Season, **_: object) -> None:
    give_awards(season)
