"""Timed work is a due time on a row, which the clock of any process may claim."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from charts.queries import compiled

M = TypeVar("M", bound=Model)

logger = logging.getLogger(__name__)
RETRY_AFTER = timedelta(seconds=30)


def do_due_work(
    model: type[M],
    box: str,
    work: Callable[[M], object],
    *,
    related: tuple[str, ...] = (),
    always_soon: bool = False,
) -> datetime | None:
    """Do the work of the most overdue row, and say when the next falls due.

    `box` is the path from a row to its league's box. Claiming the box starts the league's write,
    and passes over any league that is in the middle of one. `related` is read with the row.

    With `always_soon`, the work is never set further ahead than a retry. A later time was then
    set before the machine's clock was put back, and counts as due.
    """
    now = timezone.now()
    too_far = now + RETRY_AFTER * 1.5 if always_soon else None
    with transaction.atomic():
        for claimed in _claim(now, too_far, model=model, box=box):
            # Read again, since another process may have done the work just before the claim.
            for row in _if_still_due(claimed.pk, now, too_far, model=model, related=related):
                _attempt(work, row)
    return next(iter(_soonest(model=model)), None)


def _attempt(work: Callable[[M], object], row: M) -> None:
    """Work that fails goes to the back of the queue, so that it cannot stop the rest."""
    try:
        with transaction.atomic():
            work(row)
    except Exception:
        logger.exception("The timed work for %r failed; trying again shortly.", row)
        type(row)._default_manager.filter(pk=row.pk).update(due_at=timezone.now() + RETRY_AFTER)


def _due(model: type[Model], now: datetime, too_far: datetime | None) -> QuerySet[Any]:
    is_due = Q(due_at__lte=now) | (Q(due_at__gt=too_far) if too_far else Q())
    return model._default_manager.filter(is_due).order_by("due_at")


@compiled
def _claim(
    now: datetime, too_far: datetime | None, *, model: type[Model], box: str
) -> QuerySet[Any]:
    rows = _due(model, now, too_far).select_related(box).only("pk", f"{box}__id")
    return rows.select_for_update(skip_locked=True, no_key=True, of=[box])[:1]


@compiled
def _if_still_due(
    pk: int,
    now: datetime,
    too_far: datetime | None,
    *,
    model: type[Model],
    related: tuple[str, ...],
) -> QuerySet[Any]:
    rows = _due(model, now, too_far).filter(pk=pk)
    return rows.select_related(*related) if related else rows


@compiled
def _soonest(*, model: type[Model]) -> QuerySet[Any, datetime]:
    rows = model._default_manager.filter(due_at__isnull=False).order_by("due_at")
    return rows.values_list("due_at", flat=True)[:1]
