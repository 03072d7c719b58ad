"""Changing a contest: hold its row, then publish the change to everyone watching."""

from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.models import Contest
from roster.announce import CONTEST, announce


def hold(pk: int) -> Contest:
    if contest := Contest.objects.select_for_update(no_key=True).filter(pk=pk).first():
        return contest
    raise RuleError("Someone has just deleted this contest.")


def publish(contest: Contest, *fields: str) -> None:
    """Save the named fields, or all of them."""
    contest.revision += 1
    contest.touched_at = timezone.now()
    contest.save(update_fields=[*fields, "revision", "touched_at"] if fields else None)
    announce(CONTEST, contest.pk)
