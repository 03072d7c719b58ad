"""Autoplay is a due time on a contest's row, which any process may claim."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Min
from django.utils import timezone

from contests import play
from contests.engine.steps import Step
from contests.models import Contest
from contests.models.contest import IN_PLAY
from contests.pacing import next_beat
from contests.revisions import hold, publish
from roster.announce import CLOCK, announce

logger = logging.getLogger(__name__)
RETRY_AFTER = timedelta(seconds=30)
_FIRST_BEAT = timedelta(seconds=0.3)
# No beat or retry is set further ahead than this.
_HORIZON = RETRY_AFTER + timedelta(seconds=1)


@transaction.atomic
def set_pace(pk: int, pace: str) -> Contest:
    """An empty pace pauses."""
    contest = hold(pk)
    if contest.stage in IN_PLAY and contest.pace != pace:
        contest.pace, contest.due_at = pace, None
        if pace:
            contest.due_step, _ = next_beat(contest.game(), pace)
            contest.due_at = timezone.now() + _FIRST_BEAT
            announce(CLOCK, pk)
        publish(contest, "pace", "due_at", "due_step")
    return contest


def tick() -> datetime | None:
    """Advance the contest that is most overdue, and say when the next falls due."""
    with transaction.atomic():
        due = Contest.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        if contest := due.select_for_update(skip_locked=True, no_key=True).first():
            try:
                play.advance(
                    contest.pk, step=Step(contest.due_step), seen=contest.draw_count, by=None
                )
            except Exception:
                # It goes to the back of the queue, so that it cannot stop the others.
                logger.exception("Contest %s could not advance; trying again shortly.", contest.pk)
                Contest.objects.filter(pk=contest.pk).update(due_at=timezone.now() + RETRY_AFTER)
    due_times: dict[str, datetime | None] = Contest.objects.aggregate(
        soonest=Min("due_at"), latest=Max("due_at")
    )
    if due_times["latest"] and due_times["latest"] > timezone.now() + _HORIZON:
        _bring_forward()
    return due_times["soonest"]


@transaction.atomic
def _bring_forward() -> None:
    """A due time beyond the horizon was set before the machine's clock was put back."""
    now = timezone.now()
    stranded = Contest.objects.filter(due_at__gt=now + _HORIZON)
    free = stranded.select_for_update(skip_locked=True, no_key=True)
    if count := Contest.objects.filter(pk__in=free.values("pk")).update(due_at=now):
        logger.warning("The machine's clock was put back; autoplay goes on (contests: %d).", count)
