"""Changing a contest: read it inside its league's write, then publish it to everyone watching."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils import timezone

from charts.pieces.faults import RuleError
from charts.queries import compiled
from charts.writes import box_write
from contests.models import Contest
from roster.notify import CONTEST, notify
from roster.writes import refuse_if_archived


def read_contest(pk: int) -> Contest | None:
    """With its league."""
    return next(iter(_with_league(pk)), None)


@compiled
def _with_league(pk: int) -> QuerySet[Contest]:
    return Contest.objects.select_related("league").filter(pk=pk)


@contextmanager
def contest_write(pk: int) -> Iterator[Contest]:
    """`league_write` for the contest's league, in fewer queries. Yields the contest afresh."""
    with box_write(league__contests=pk) as box:
        if not (contest := read_contest(pk)):
            raise RuleError("Someone has just deleted this contest.")
        refuse_if_archived(contest.league)
        contest.league.box = box
        yield contest


def publish(contest: Contest, *fields: str) -> None:
    """Save the named fields, or all of them, as a new revision, and tell every process."""
    contest.revision += 1
    contest.touched_at = timezone.now()
    contest.save(update_fields=[*fields, "revision", "touched_at"] if fields else None)
    notify(CONTEST, contest.pk)
