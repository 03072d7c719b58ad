"""What the league does about the news from the floors below."""

from django.dispatch import receiver

from contests.commentary.briefing import Briefing
from contests.history.awards import give_awards
from contests.league.briefing.gathering import facts_for, jokes_for
from contests.models import Contest
from contests.seasons.models import Season
from contests.seasons.signals import season_closed
from contests.signals import briefing_wanted, jokes_wanted


@receiver(season_closed)
def _give_awards(season: Season, **_: object) -> None:
    give_awards(season)


@receiver(jokes_wanted)
def _deal_jokes(contest: Contest, **_: object) -> Briefing:
    return jokes_for(contest)


@receiver(briefing_wanted)
def _brief_announcer(contest: Contest, **_: object) -> Briefing:
    return facts_for(contest)
