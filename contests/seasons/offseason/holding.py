"""Holding a league's off-season."""

from django.db.models import Count, Q

from contests.engine.setup import SMALLEST_FIELD
from contests.seasons.lineups import plan_fields, top_up_eaters
from contests.seasons.models import OffSeason, Season
from contests.seasons.offseason.ageing import age_roster
from contests.seasons.offseason.timing import season_due, waiting_seasons
from contests.seasons.signals import off_season_held
from roster.log import log
from roster.models import League
from roster.writes import league_write


def hold_off_season_if_due(league: League) -> None:
    """Hold the off-season after the last season played, unless it has been held.

    Called when a season is made, before its eaters are chosen, and when one closes with the next
    already made.
    """
    with league_write(league, even_if_archived=True):
        if league.archived or not (season := season_due(league)):
            return
        waiting = {each: each.eaters.active().count() for each in waiting_seasons(league)}
        age_roster(league, OffSeason.objects.create(season=season))
        # One line among the next season's changes, if its managers have seen the old cards.
        next_id = next((each.pk for each in waiting), None)
        log(league, None, "held", f"the off-season after {season.name}", season_id=next_id)
        for each, eater_count in waiting.items():
            _replace_retired(each, eater_count)
        off_season_held.send(Season, season=season)


def _replace_retired(season: Season, eater_count: int) -> None:
    """Whoever is in a stable stays there, to be replaced through the market."""
    retired = season.eaters.filter(retired=True).exclude(holdings__season=season)
    season.eaters.remove(*retired)
    able = Count("contest__entries", filter=Q(contest__entries__eater__retired=False))
    too_thin = season.fixtures.alias(able=able).filter(hand_picked=True, able__lt=SMALLEST_FIELD)
    too_thin.update(hand_picked=False)
    top_up_eaters(season, eater_count)
    plan_fields(season)
