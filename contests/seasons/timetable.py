"""The clock's job of locking and starting a season's contests on time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from charts.pieces.faults import RuleError
from charts.writes import BusyError
from contests import autoplay
from contests.due_work import do_due_work
from contests.models import Stage
from contests.seasons.actions import lock_contest
from contests.seasons.lead_time import SHORT_NOTICE
from contests.seasons.models import Fixture
from contests.seasons.postponing import WAITS_FOR_DRAFT
from contests.seasons.stables.draft_clock import hurry
from contests.seasons.stables.models import Draft
from contests.seasons.timers import LEAST_WARNING, set_timer

_SHORT_PAUSE = timedelta(hours=1)


def tick() -> datetime | None:
    """Lock or start the contest that is most overdue, and say when the next falls due."""
    related = ("contest", "season__league")
    return do_due_work(Fixture, "season__league__box", _lock_or_start, related=related)


def _lock_or_start(fixture: Fixture) -> None:
    contest, now = fixture.contest, timezone.now()
    if _needs_draft(fixture):
        _wait_for_draft(fixture)
        return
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
        elif contest.stage == Stage.LOCKED and not contest.at_table:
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


def _needs_draft(fixture: Fixture) -> bool:
    season = fixture.season
    takes_entries = fixture.contest.stage == Stage.SCHEDULED and not fixture.is_final
    return season.has_stables and takes_entries and season.draft.phase != Draft.Phase.DONE


def _wait_for_draft(fixture: Fixture) -> None:
    """Entries stay open while they can. After that the end of the draft sets the timer again."""
    start, fixture.entries_close_at = fixture.contest.starts_at, None
    if start and start - timezone.now() > SHORT_NOTICE:
        set_timer(fixture)
    else:
        fixture.due_at, fixture.start_error = None, WAITS_FOR_DRAFT
        fixture.save()
        hurry(fixture.season)


def _must_wait(fixture: Fixture) -> bool:
    """A season plays its contests one at a time, but not behind one that a host has paused.

    With stables they also lock one at a time, since each result moves the eaters' condition and
    the order of claims. A lock waits even for a contest just paused, until its own start is due.
    """
    others = fixture.season.fixtures.regular().unplayed().exclude(pk=fixture.pk)
    if fixture.is_final:
        return others.exists()
    contest, now = fixture.contest, timezone.now()
    going_on = ~Q(contest__pace="", due_at=None)
    if contest.stage == Stage.SCHEDULED:
        if not fixture.season.has_stables:
            return False
        if contest.starts_at and now < contest.starts_at:
            going_on |= Q(contest__stage=Stage.RUNNING, contest__touched_at__gt=now - _SHORT_PAUSE)
    return others.filter(going_on, contest__starts_at__lt=contest.starts_at).exists()
