"""The clock's job of locking and starting a season's contests on time."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from charts.pieces.faults import RuleError
from charts.writes import BusyError
from contests import autoplay
from contests.due_work import do_due_work
from contests.models import Stage
from contests.seasons.actions import lock_contest
from contests.seasons.models import Fixture
from contests.seasons.timers import LEAST_WARNING


def tick() -> datetime | None:
    """Lock or start the contest that is most overdue, and say when the next falls due."""
    fixtures = Fixture.objects.select_related("contest", "season__league")
    return do_due_work(fixtures, "season__league__box", _lock_or_start)


def _lock_or_start(fixture: Fixture) -> None:
    contest, now = fixture.contest, timezone.now()
    due_at, start_error = None, ""
    try:
        if contest.stage in {Stage.SCHEDULED, Stage.LOCKED} and _must_wait(fixture):
            due_at = now + LEAST_WARNING
        elif fixture.start_error and contest.starts_at and contest.starts_at < now:
            _try_locking(
                contest.pk
            )  # If it is cured, it has missed its start, and waits for a host.
        elif contest.stage == Stage.SCHEDULED:
            lock_contest(contest.pk)
            return
        elif contest.stage == Stage.LOCKED:
            autoplay.set_pace(contest.pk, contest.pace or fixture.season.league.pace)
    except BusyError:
        raise
    except RuleError as error:
        start_error = str(error)
    Fixture.objects.filter(pk=fixture.pk).update(due_at=due_at, start_error=start_error)


@transaction.atomic
def _try_locking(pk: int) -> None:
    """Raise what locking would raise, and change nothing."""
    lock_contest(pk)
    transaction.set_rollback(True)


def _must_wait(fixture: Fixture) -> bool:
    """A season plays its contests one at a time, but not behind one that a host has paused."""
    others = fixture.season.fixtures.regular().unplayed().exclude(pk=fixture.pk)
    if fixture.is_final:
        return others.exists()
    if fixture.contest.stage == Stage.SCHEDULED:
        return False
    earlier = others.filter(contest__starts_at__lt=fixture.contest.starts_at)
    return earlier.exclude(contest__pace="", due_at=None).exists()
