"""The clock's job of writing the one message that no event brings about."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.league.chat.models import Kind, Message
from contests.league.chat.outbox import tell
from contests.models import Stage
from contests.seasons.models import Fixture, FixtureQuerySet, Simulation
from contests.seasons.stables.models import Draft, Stable
from roster.writes import league_write

AHEAD = timedelta(hours=12)
"""Longer than a night, so that a manager in any time zone is awake for some of it."""


def tick() -> None:
    for fixture in _unannounced().select_related("contest__league"):
        contest = fixture.contest
        # A league that is busy has its turn at the next tick.
        with suppress(RuleError), league_write(contest.league):
            if still := _unannounced().filter(pk=fixture.pk).first():
                about = (Kind.ENTRIES_CLOSING, contest.pk, contest.name)
                tell(contest.league_id, *about, deadline=still.entries_close_at)


def _unannounced() -> FixtureQuerySet:
    """Only each season's next contest, so that an evening of them is not announced all at once."""
    now, closes_at = timezone.now(), OuterRef("entries_close_at")
    still_open = Fixture.objects.regular().filter(contest__stage=Stage.SCHEDULED)
    earlier = still_open.filter(season=OuterRef("season"), entries_close_at__lt=closes_at)
    written = Message.objects.filter(
        chat=OuterRef("season__league"),
        kind=Kind.ENTRIES_CLOSING,
        subject=OuterRef("pk"),
        deadline=closes_at,
    )
    return still_open.filter(
        ~Exists(earlier.filter(entries_close_at__gt=now)),
        ~Exists(written),
        ~Exists(Simulation.objects.running().filter(season=OuterRef("season"))),
        Exists(Stable.objects.filter(season=OuterRef("season"), manager__isnull=False)),
        entries_close_at__range=(now, now + AHEAD),
        season__draft__phase=Draft.Phase.DONE,
        season__league__archived=False,
        season__league__chat__kinds__contains=[Kind.ENTRIES_CLOSING],
    )
