"""Where a typed result belongs in its league's history: when it was played, not when typed."""

from datetime import date, datetime, time

from django.utils import timezone

from contests.models import Contest

_MIDDAY = time(12)


def set_day(contest: Contest, day: date, *, year_only: bool = False) -> None:
    """Date a typed contest. The caller saves it.

    History is in the order of `ended_at` and then of id. So today's result comes after all that
    has been played today, and those of one earlier day come in the order in which they were made.
    """
    contest.date, contest.year_only = day.replace(month=1, day=1) if year_only else day, year_only
    if contest.date == contest.league.today():
        contest.ended_at = timezone.now()
    else:
        contest.ended_at = datetime.combine(contest.date, _MIDDAY, contest.league.zone)
    contest.started_at = contest.ended_at
