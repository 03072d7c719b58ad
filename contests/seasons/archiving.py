"""Putting a league away, bringing it back, and deleting it for good."""

from django.db import connection, transaction
from django.db.models import Exists, OuterRef

from charts.contents import lock
from charts.models import Box
from contests import autoplay
from contests.models import ChartSet, Contest, Draw, Entry
from contests.seasons.models import Fixture
from contests.seasons.starts import wind_up
from roster.announce import ACCESS, announce
from roster.log import log
from roster.models import League, User


def _switch(league: League, *, archived: bool) -> bool:
    """False if it was so already, as after a double click."""
    lock(league.box)
    return bool(
        League.objects.filter(pk=league.pk, archived=not archived).update(archived=archived)
    )


@transaction.atomic
def archive(league: League, by: User) -> None:
    if _switch(league, archived=True):
        Fixture.objects.filter(season__league=league).exclude(due_at=None).update(due_at=None)
        for pk in league.contests.in_play().values_list("pk", flat=True):
            autoplay.set_pace(pk, "")
        log(league, by, "archived", "the league")


@transaction.atomic
def bring_back(league: League, by: User) -> None:
    if _switch(league, archived=False):
        timed = Fixture.objects.filter(season__league=league, season__starts_itself=True)
        wind_up(timed)
        log(league, by, "brought back", "the league")


@transaction.atomic
def delete_for_good(league: League) -> None:
    # Holding these keeps the clock and any late click from adding rows behind the deletion.
    if not (box := Box.objects.select_for_update().filter(pk=league.box_id).first()):
        return
    contests = list(league.contests.select_for_update().values_list("pk", flat=True))
    with connection.cursor() as cursor:
        # The cascade would load every entry, to look for what points at it.
        for table in (Draw._meta.db_table, Entry._meta.db_table):
            cursor.execute(f"DELETE FROM {table} WHERE contest_id = ANY(%s)", [contests])
    box.delete()
    _drop_unused_chart_sets()
    announce(ACCESS, league.pk)


def _drop_unused_chart_sets() -> None:
    connection.check_constraints()  # Now, and not at the commit, while other leagues wait.
    with connection.cursor() as cursor:
        # Another league may be locking a contest on one of them, which it has not yet saved.
        cursor.execute(f"LOCK TABLE {ChartSet._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
    ChartSet.objects.filter(~Exists(Contest.objects.filter(chart_set=OuterRef("pk")))).delete()
