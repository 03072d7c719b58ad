"""Which of the news from the floors below becomes a message."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from contests.league.chat.models import Chat, Kind, Message
from contests.league.chat.outbox import (
    ABOUT_A_CONTEST,
    SIMULATION_PAUSE,
    chat_of,
    sum_up,
    tell,
    write,
)
from contests.models import Contest, Correction
from contests.seasons.models import Fixture, Season
from contests.seasons.signals import contest_simulated, off_season_held
from contests.seasons.stables.models import Stable, Trade
from contests.seasons.stables.signals import draft_over, draft_start_moved, on_the_clock, trade_made
from contests.signals import (
    contest_finished,
    contest_locked,
    contest_started,
    contest_voided,
    result_corrected,
)

RECENT = timedelta(days=7)
"""A result that is typed in later than this is history, and not news."""


@receiver(on_the_clock)
def _on_the_clock(stable: Stable, deadline: datetime | None, turn: int, **_: object) -> None:
    league_id = stable.season.league_id
    tell(league_id, Kind.ON_THE_CLOCK, stable.pk, stable.name, detail=turn, deadline=deadline)


@receiver(draft_start_moved)
def _draft_start(season: Season, starts_at: datetime | None, **_: object) -> None:
    if (chat := chat_of(season.league_id)) and Kind.ON_THE_CLOCK in chat.kinds:
        write(chat, Kind.DRAFT_START, season.pk, season.name, deadline=starts_at)


@receiver(draft_over)
def _draft_over(season: Season, **_: object) -> None:
    """Only a chat that has heard of the draft is told, so a simulated season's is left out."""
    if not (chat := chat_of(season.league_id)) or Kind.ON_THE_CLOCK not in chat.kinds:
        return
    turns = Q(kind=Kind.ON_THE_CLOCK, subject__in=season.stables.values("pk"))
    if chat.messages.filter(turns | Q(kind=Kind.DRAFT_START, subject=season.pk)).exists():
        chat.messages.untried().filter(kind=Kind.DRAFT_OVER, subject=season.pk).delete()
        write(chat, Kind.DRAFT_OVER, season.pk, season.name)


@receiver(contest_locked)
def _picks_open(contest: Contest, **_: object) -> None:
    chat = chat_of(contest.league_id)
    if chat and Kind.PICKS_OPEN in chat.kinds and Fixture.objects.filter(pk=contest.pk).exists():
        write(chat, Kind.PICKS_OPEN, contest.pk, contest.name)


@receiver(contest_started)
def _starting(contest: Contest, **_: object) -> None:
    tell(contest.league_id, Kind.STARTING, contest.pk, contest.name)


@receiver(contest_finished)
def _result(contest: Contest, **_: object) -> None:
    if contest.ended_at and contest.ended_at > timezone.now() - RECENT:
        tell(contest.league_id, Kind.RESULT, contest.pk, contest.name)


@receiver(contest_simulated)
def _simulated(fixture: Fixture, **_: object) -> None:
    if chat := chat_of(fixture.contest.league_id):
        sum_up(chat, fixture.contest)


@receiver(contest_voided)
def _void(contest: Contest, **_: object) -> None:
    if (chat := chat_of(contest.league_id)) and _may_know_of(chat, contest):
        write(chat, Kind.VOID, contest.pk, contest.name)


@receiver(result_corrected)
def _correction(contest: Contest, correction: Correction, **_: object) -> None:
    if (chat := chat_of(contest.league_id)) and _may_know_of(chat, contest):
        write(chat, Kind.CORRECTION, contest.pk, contest.name, detail=correction.pk)


def _may_know_of(chat: Chat, contest: Contest) -> bool:
    """By a message that is still on the list, or by a summary or one that has been pruned."""
    is_since = contest.ended_at is not None and contest.ended_at >= chat.connected_at
    about_it = chat.messages.filter(kind__in=ABOUT_A_CONTEST, subject=contest.pk)
    return (is_since and Kind.RESULT in chat.kinds) or about_it.perhaps_read().exists()


@receiver(trade_made)
def _trade(trade: Trade, **_: object) -> None:
    if not (chat := chat_of(trade.season.league_id)):
        return
    told = chat.messages.filter(kind=Kind.TRADE, subject=trade.pk).perhaps_read()
    if Kind.TRADE in chat.kinds or told.exists():
        kind = Kind.REVERSAL if trade.status == Trade.Status.REVERSED else Kind.TRADE
        write(chat, kind, trade.pk, f"{trade.proposer} and {trade.receiver}")


@receiver(off_season_held)
def _off_season(season: Season, **_: object) -> None:
    """When season after season is simulated, each report waits, and the next takes its place."""
    if not (chat := chat_of(season.league_id)) or Kind.OFF_SEASON not in chat.kinds:
        return
    reports, now = Message.objects.filter(chat=chat, kind=Kind.OFF_SEASON), timezone.now()
    follows_another = reports.filter(made_at__gt=now - SIMULATION_PAUSE * 4).exists()
    reports.untried().delete()
    due_at = now + SIMULATION_PAUSE * 2 * follows_another
    write(chat, Kind.OFF_SEASON, season.pk, season.name, due_at=due_at)
