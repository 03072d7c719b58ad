"""Holding a league's off-season."""

from roster.models import League


def hold_off_season_if_due(league: League) -> None:
    """Called inside the write that makes a season, before its eaters are chosen."""
