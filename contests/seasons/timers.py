"""When each contest of a season next needs the clock. `timetable` does the work when it is due."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from contests.models import Stage
from contests.seasons.lead_time import closing_time
from contests.seasons.models import Fixture, FixtureQuerySet, Season
from roster.notify import wake_clock

LEAST_WARNING = timedelta(seconds=30)


def set_timer(fixture: Fixture) -> None:
    """Save the fixture with the time at which it next locks or starts by itself, if it does."""
    contest, announced = fixture.contest, fixture.entries_close_at
    fixture.entries_close_at, fixture.due_at, fixture.start_error = None, None, ""
    if fixture.season.starts_itself and contest.starts_at:
        if contest.stage == Stage.SCHEDULED:
            closing = _closing(fixture.season, contest.starts_at, announced)
            fixture.entries_close_at = fixture.due_at = closing
        elif contest.stage == Stage.LOCKED and not (contest.at_table or contest.is_on_paper):
            # One that locks late, as after a night with the server off, still gives some warning.
            fixture.due_at = max(contest.starts_at, timezone.now() + LEAST_WARNING)
        wake_clock(Fixture)
    fixture.save()


def _closing(season: Season, start: datetime, announced: datetime | None) -> datetime:
    """Entries stay open for a while after the contest before, and after a change of plan.

    A time that was announced stands while it suits, so that no other edit puts it off.
    """
    now, lead = timezone.now(), season.lead_time
    earlier = season.fixtures.filter(contest__starts_at__lt=start)
    last = earlier.aggregate(at=Max("contest__starts_at"))["at"]
    soonest = closing_time(start, lead, last or start - 2 * lead)
    latest = max(soonest, closing_time(start, lead, now))
    return announced if announced and soonest <= announced <= latest else latest


def follow_calendar(season: Season, *, afresh: bool = False) -> None:
    """Set the closing times again, after a change to the calendar or the lead time.

    With `afresh`, managers get their full time to enter from now, as at the end of the draft.
    """
    waiting = season.fixtures.filter(contest__stage=Stage.SCHEDULED, start_error="")
    for fixture in waiting.exclude(due_at=None).select_related("contest"):
        if afresh:
            fixture.entries_close_at = None
        set_timer(fixture)


def resume_timers(fixtures: FixtureQuerySet) -> None:
    """Set stopped timers again. Draws cannot be undone, so whatever is overdue waits for a host."""
    ahead = fixtures.unplayed().filter(contest__starts_at__gt=timezone.now())
    for fixture in ahead.select_related("contest", "season"):
        set_timer(fixture)


def retry_failed_starts(box_id: int) -> None:
    """Have the clock look again at each contest that could not lock, since an edit may cure it."""
    failed = Fixture.objects.filter(season__league__box=box_id, due_at=None).exclude(start_error="")
    if failed.update(due_at=timezone.now()):
        wake_clock(Fixture)
