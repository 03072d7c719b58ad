"""A league's contests that are not over, for its home and its list of contests."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from charts.queries import compiled
from contests.models import Contest, Stage
from roster.models import League

_NEARLY_NOW = timedelta(minutes=10)


def on_now(league: League, most: int) -> list[Contest]:
    return _on_now(league.pk, timezone.now() + _NEARLY_NOW, most=most)


def up_next(league: League, most: int) -> list[Contest]:
    """Not locked yet, or locked a lead time ahead of its start."""
    return _up_next(league.pk, timezone.now() + _NEARLY_NOW, most=most)


def _ready_for_later(soon: datetime) -> Q:
    return Q(stage=Stage.LOCKED, starts_at__gt=soon)


@compiled
def _on_now(league: int, soon: datetime, *, most: int) -> QuerySet[Contest]:
    in_play = Contest.objects.filter(league=league).in_play()
    return in_play.exclude(_ready_for_later(soon)).defer("briefing")[:most]


@compiled
def _up_next(league: int, soon: datetime, *, most: int) -> QuerySet[Contest]:
    coming = Contest.objects.filter(
        Q(stage=Stage.SCHEDULED) | _ready_for_later(soon), league=league
    )
    return coming.order_by("date", "starts_at", "pk").defer("briefing")[:most]
