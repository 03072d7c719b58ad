"""Archiving a league, bringing it back, and deleting it for good."""

from django.db import connection
from django.db.models import Exists, OuterRef

from contests import autoplay
from contests.models import ChartSet, Contest, Draw, Entry
from contests.seasons.models import Fixture, Simulation
from contests.seasons.stables.draft_clock import restart_clocks
from contests.seasons.stables.models import Draft
from contests.seasons.timers import resume_timers
from roster.log import log
from roster.models import League, User
from roster.notify import ACCESS, notify
from roster.writes import league_write


def archive(league: League, by: User) -> None:
    """Stop all of the league's timed work, and refuse every change until it is brought back."""
    with league_write(league, even_if_archived=True):
        if league.archived:
            return
        Fixture.objects.filter(season__league=league).exclude(due_at=None).update(due_at=None)
        Simulation.objects.filter(season__league=league).delete()
        for pk in league.contests.in_play().values_list("pk", flat=True):
            autoplay.set_pace(pk, "")
        _set_archived(league, by, "archived", archived=True)
        restart_clocks(Draft.objects.filter(season__league=league))


def bring_back(league: League, by: User) -> None:
    with league_write(league, even_if_archived=True):
        if league.archived:
            _set_archived(league, by, "brought back", archived=False)
            resume_timers(Fixture.objects.filter(season__league=league))
            restart_clocks(Draft.objects.filter(season__league=league))


def _set_archived(league: League, by: User, action: str, *, archived: bool) -> None:
    league.archived = archived
    league.save(update_fields=["archived"])
    notify(ACCESS, league.pk)
    log(league, by, action, "the league")


def delete_for_good(league: League) -> None:
    with league_write(league, even_if_archived=True):
        contests = list(league.contests.values_list("pk", flat=True))
        with connection.cursor() as cursor:
            # The cascade would load every entry, to look for what points at it.
            for table in (Draw._meta.db_table, Entry._meta.db_table):
                cursor.execute(f"DELETE FROM {table} WHERE contest_id = ANY(%s)", [contests])
        league.box.delete()
        _drop_unused_chart_sets()
        notify(ACCESS, league.pk)


def _drop_unused_chart_sets() -> None:
    """Other leagues share this table, so it is held last, and only if there is a row to delete."""
    unused = ChartSet.objects.filter(~Exists(Contest.objects.filter(chart_set=OuterRef("pk"))))
    if not unused.exists():
        return
    connection.check_constraints()  # Now, and not at the commit, while other leagues wait.
    with connection.cursor() as cursor:
        # Another league may be locking a contest on one of them, which it has not yet saved.
        cursor.execute(f"LOCK TABLE {ChartSet._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
    unused.delete()
