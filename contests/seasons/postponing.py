"""What happens to a season's timed contests when its draft ends, perhaps too late for some."""

from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from contests.models import Stage
from contests.revisions import publish
from contests.seasons.lead_time import SHORT_NOTICE
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.draft_log import Did, log_draft
from contests.seasons.timers import follow_calendar, set_timer

WAITS_FOR_DRAFT = "The draft is not over."

_LEAST_TO_ENTER, _TIME_TO_ENTER = timedelta(minutes=2), timedelta(minutes=10)
_SAME_EVENING = timedelta(hours=1)
_STEP, _DAY = timedelta(minutes=5), timedelta(days=1)


def make_time_to_enter(season: Season) -> None:
    """Put off each contest that the draft overran, and any later one that it would then pass."""
    if not season.starts_itself or season.league.archived:
        return
    zone, now = season.league.zone, timezone.now()
    closing_now = now + min(season.lead_time, SHORT_NOTICE)
    has_managers = season.stables.exclude(manager=None).exists()
    delay, taken = None, closing_now + _LEAST_TO_ENTER
    for fixture in season.fixtures.filter(contest__stage=Stage.SCHEDULED).in_order():
        start = timezone.localtime(fixture.contest.starts_at, zone)
        if has_managers and start <= taken:
            delay = delay or _delay(start, closing_now)
            taken = start + delay
            _put_off(fixture, taken)
        elif fixture.start_error == WAITS_FOR_DRAFT:
            set_timer(fixture)
    follow_calendar(season, afresh=True)


def _delay(start: datetime, soonest: datetime) -> timedelta:
    """Some minutes, if people may still be there. Otherwise whole days, to keep the time of day."""
    if soonest - start < _SAME_EVENING:
        return ceil((soonest + _TIME_TO_ENTER - start) / _STEP) * _STEP
    return ceil((soonest + _DAY / 2 - start) / _DAY) * _DAY


def _put_off(fixture: Fixture, start: datetime) -> None:
    contest = fixture.contest
    contest.starts_at, contest.date = start, start.date()
    publish(contest, "starts_at", "date")
    set_timer(fixture)
    log_draft(fixture.season, None, Did.PUT_OFF, contest.name)
