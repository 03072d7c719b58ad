"""When each contest of a season next needs the clock. `timetable` does the work when it is due."""

from datetime import timedelta

from django.utils import timezone

from contests.models import Stage
from contests.seasons.models import Fixture, FixtureQuerySet
from roster.notify import CLOCK, notify

LOCKS_BEFORE = timedelta(minutes=10)
LEAST_WARNING = timedelta(seconds=30)


def set_timer(fixture: Fixture) -> None:
    """Save the fixture with the time at which it next locks or starts by itself, if it does."""
    contest = fixture.contest
    fixture.due_at, fixture.start_error = None, ""
    if fixture.season.starts_itself and contest.starts_at:
        if contest.stage == Stage.SCHEDULED:
            fixture.due_at = contest.starts_at - LOCKS_BEFORE
        elif contest.stage == Stage.LOCKED:
            # One that locks late, as after a night with the server off, still gives some warning.
            fixture.due_at = max(contest.starts_at, timezone.now() + LEAST_WARNING)
        notify(CLOCK, contest.pk)
    fixture.save()


def resume_timers(fixtures: FixtureQuerySet) -> None:
    """Set stopped timers again. Draws cannot be undone, so whatever is overdue waits for a host."""
    ahead = fixtures.unplayed().filter(contest__starts_at__gt=timezone.now())
    for fixture in ahead.select_related("contest", "season"):
        set_timer(fixture)


def retry_failed_starts(box_id: int) -> None:
    """Have the clock look again at each contest that could not lock, since an edit may cure it."""
    failed = Fixture.objects.filter(season__league__box=box_id, due_at=None).exclude(start_error="")
    if failed.update(due_at=timezone.now()):
        notify(CLOCK, box_id)
