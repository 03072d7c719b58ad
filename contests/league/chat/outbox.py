"""Writing messages, inside the league's write that makes their news."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from charts.queries import compiled
from contests.league.chat.models import Chat, Kind, Message, State
from contests.league.chat.news import SHELF_LIFE, TOO_OLD
from contests.models import Contest
from roster.notify import wake_clock

MOST_KEPT = 200
"""Of the messages that are done with."""
SIMULATION_PAUSE = timedelta(seconds=15)
"""A simulation is summed up once it has played nothing for this long."""
ABOUT_A_CONTEST = (Kind.ENTRIES_CLOSING, Kind.PICKS_OPEN, Kind.STARTING, Kind.RESULT)


def chat_of(league_id: int) -> Chat | None:
    return next(iter(_chats(league_id)), None)


@compiled
def _chats(league: int) -> QuerySet[Chat]:
    return Chat.objects.filter(pk=league)


def write(chat: Chat, kind: Kind, subject: int, title: str, **more: object) -> None:
    chat.messages.create(kind=kind, subject=subject, title=title, **more)
    if chat.stopped:  # Nothing else looks at its messages.
        chat.messages.filter(made_at__lt=timezone.now() - SHELF_LIFE).drop(TOO_OLD)
    done_with = chat.messages.exclude(state=State.WAITING).order_by("-pk")
    Message.objects.filter(pk__in=done_with.values("pk")[MOST_KEPT:]).delete()
    wake_clock(Message)


def tell(league_id: int, kind: Kind, subject: int, title: str, **more: object) -> None:
    """Write a message if the league has a chat that wants its kind."""
    if (chat := chat_of(league_id)) and kind in chat.kinds:
        write(chat, kind, subject, title, **more)


def sum_up(chat: Chat, simulated: Contest) -> None:
    """Put one message in place of all those that a run of simulated contests would make."""
    untried = chat.messages.untried()
    untried.filter(kind__in=ABOUT_A_CONTEST, subject=simulated.pk).delete()
    if Kind.RESULT not in chat.kinds:
        return
    due_at = timezone.now() + SIMULATION_PAUSE
    summary = untried.filter(kind=Kind.SIMULATION).select_for_update().first()
    if summary:
        summary.subject, summary.title, summary.due_at = simulated.pk, simulated.name, due_at
        summary.detail += 1
        summary.save()
    else:
        write(chat, Kind.SIMULATION, simulated.pk, simulated.name, detail=1, due_at=due_at)


def drop_restored_messages() -> None:
    """Whatever was waiting when a backup was made has probably been sent since."""
    Message.objects.drop("It was waiting in a backup that has been restored.")
