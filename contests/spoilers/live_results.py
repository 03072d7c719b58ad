"""Which results there are to miss: those of contests played live in the last few days."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Subquery
from django.utils import timezone

from contests.models import Contest, Draw
from contests.models.contest import ContestQuerySet, Source
from roster.models import League

FRESH_FOR = timedelta(days=4)


def stale_before() -> datetime:
    return timezone.now() - FRESH_FOR


def played_live() -> ContestQuerySet:
    """In the order played, each with the id of the account that drew its last card.

    Live means in more than one step, so that there was something to watch. The draws are asked as
    well as the start, which the demo sets back to make its history.
    """
    draws = Draw.objects.filter(contest=OuterRef("pk"))
    began_earlier = Exists(draws.filter(number=1, at__lt=OuterRef("ended_at")))
    last = draws.filter(number=OuterRef("draw_count"))
    contests = Contest.objects.finished().filter(began_earlier, started_at__lt=F("ended_at"))
    return contests.annotate(finished_by=Subquery(last.values("by")))


def note_finish(contest: Contest) -> None:
    """Keep the time on the league's row, which every page reads anyway, so most need no query."""
    began, ended = contest.started_at, contest.ended_at
    if contest.source != Source.TYPED and began and ended and began < ended:
        League.objects.filter(pk=contest.league_id).update(last_live_finish=ended)
