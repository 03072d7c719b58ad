"""Picks in a contest that was played on paper, where no first card tells the site to close them."""

from datetime import date, datetime, time

from django.db.models import Q, QuerySet

from contests.models import Contest
from contests.seasons.picks.models import Pick


def late_picks(contest: Contest, day: date, began: datetime | None) -> QuerySet[Pick]:
    """Those made once play had begun. If nobody says when that was, any made that day or later."""
    began = began or datetime.combine(day, time.min, contest.league.zone)
    return Pick.even_if_late.filter(fixture=contest.pk, made_at__gte=began)


def return_late_picks(contest: Contest) -> None:
    """It can be done again, after a correction to the day or the time."""
    late = late_picks(contest, contest.date, contest.on_paper_at)
    Pick.even_if_late.filter(fixture=contest.pk).update(is_late=Q(pk__in=late))
