"""Timed work is a due time on a row, which the clock of any process may claim."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Min, Model, Q, QuerySet
from django.utils import timezone

M = TypeVar("M", bound=Model)

logger = logging.getLogger(__name__)
RETRY_AFTER = timedelta(seconds=30)


def do_due_work(
    rows: QuerySet[M], box: str, work: Callable[[M], object], *, always_soon: bool = False
) -> datetime | None:
    """Do the work of the most overdue row, and say when the next falls due.

    `box` is the path from a row to its league's box. Claiming the box starts the league's write,
    and passes over any league that is in the middle of one.

    With `always_soon`, the work is never set further ahead than a retry. A later time was then
    set before the machine's clock was put back, and counts as due.
    """
    now = timezone.now()
    too_far_ahead = Q(due_at__gt=now + RETRY_AFTER * 1.5) if always_soon else Q()
    with transaction.atomic():
        due = rows.filter(Q(due_at__lte=now) | too_far_ahead).order_by("due_at")
        claims = due.select_related(None).select_related(box).only("pk", f"{box}__id")
        claims = claims.select_for_update(skip_locked=True, no_key=True, of=[box])
        # Read again, since another process may have done the work just before the claim.
        if (claimed := claims.first()) and (row := due.filter(pk=claimed.pk).first()):
            try:
                with transaction.atomic():
                    work(row)
            except Exception:
                # It goes to the back of the queue, so that it cannot stop the others.
                logger.exception("The timed work for %r failed; trying again shortly.", row)
                rows.filter(pk=row.pk).update(due_at=timezone.now() + RETRY_AFTER)
    soonest: datetime | None = rows.aggregate(at=Min("due_at"))["at"]
    return soonest
