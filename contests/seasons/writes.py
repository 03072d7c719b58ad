"""The transaction in which every change to a season is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from roster.writes import league_write


@contextmanager
def season_write(season: Season) -> Iterator[Season]:
    """`league_write` for the season's league. Yields the season as it now is."""
    with league_write(season.league):
        if not (stored := season.league.seasons.filter(pk=season.pk).first()):
            raise RuleError("Someone has just deleted this season.")
        yield stored
