"""What seasons do about the news from the floors below."""

from zoneinfo import ZoneInfo

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import receiver

from charts.models import Box
from charts.signals import box_edited
from contests.models import Contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.models import Fixture, Season, Simulation, fixture_of
from contests.seasons.signals import season_closed
from contests.seasons.time_zones import keep_times_of_day
from contests.seasons.timers import retry_failed_starts, set_timer
from contests.signals import contest_finished
from roster.models import League
from roster.signals import time_zone_changed
from roster.writes import league_write


@receiver(contest_finished)
def _count_contest(contest: Contest, **_: object) -> None:
    if fixture := fixture_of(contest):
        set_timer(fixture)
        close_or_reopen(fixture.season)
        if contest.at_table:  # A simulation may have stopped at it, and still be saying so.
            Simulation.objects.filter(season=fixture.season, due_at=None).delete()


@receiver(season_closed)
def _end_simulation(season: Season, **_: object) -> None:
    Simulation.objects.filter(season=season).delete()


@receiver(box_edited)
def _look_for_cures(box: Box, **_: object) -> None:
    retry_failed_starts(box.pk)
    Simulation.objects.filter(season__league__box=box, due_at=None).delete()


@receiver(time_zone_changed)
def _follow_time_zone(league: League, old: ZoneInfo, **_: object) -> str:
    return keep_times_of_day(league, old)


def close_stored_seasons(plan: list[object] | None = None, **_: object) -> None:
    """After an upgrade, close each season that has nothing left to play.

    A migration cannot, since closing needs today's models and the rules of the standings.
    """
    executor = MigrationExecutor(connection)
    if plan is None or executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    unplayed = Fixture.objects.unplayed().values("season")
    for season in Season.objects.filter(closed_at=None).exclude(pk__in=unplayed).order_by("pk"):
        with league_write(season.league, even_if_archived=True):
            close_or_reopen(season)
