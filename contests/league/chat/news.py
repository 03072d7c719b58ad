"""Putting a message into words, from the league as it is at the moment of sending."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.urls import reverse
from django.utils import timezone

from contests.league.chat import reminders, results, transfers
from contests.league.chat.models import Kind, Message
from contests.league.chat.post import Link, Post, StaleError

SHELF_LIFE = timedelta(days=3)
TOO_OLD = "It was too old to be news."
_SHORT_LIVED: dict[str, timedelta] = dict.fromkeys(
    [Kind.STARTING, Kind.TEST], timedelta(minutes=10)
)


def _test(message: Message) -> Post:
    chat, league = message.chat, message.chat.league
    return Post(
        f"The news of {league.name} will come here.",
        Link(
            "Get a mention when it is your move", chat.link(reverse("chat-id", args=[league.slug]))
        ),
    )


_COMPOSERS: dict[str, Callable[[Message], Post]] = {
    Kind.DRAFT_START: reminders.draft_start,
    Kind.ON_THE_CLOCK: reminders.on_the_clock,
    Kind.DRAFT_OVER: reminders.draft_over,
    Kind.ENTRIES_CLOSING: reminders.entries_closing,
    Kind.PICKS_OPEN: reminders.picks_open,
    Kind.STARTING: reminders.starting,
    Kind.RESULT: results.result,
    Kind.CORRECTION: results.correction,
    Kind.VOID: results.void,
    Kind.SIMULATION: results.simulation,
    Kind.TRADE: transfers.trade,
    Kind.REVERSAL: transfers.reversal,
    Kind.OFF_SEASON: transfers.off_season,
    Kind.TEST: _test,
}


def compose(message: Message) -> Post:
    """Raises `StaleError` if the message is too old, or no longer true."""
    if message.chat.league.archived:
        raise StaleError("The league was archived.")
    if timezone.now() - message.made_at > _SHORT_LIVED.get(message.kind, SHELF_LIFE):
        raise StaleError(TOO_OLD)
    try:
        post = _COMPOSERS[message.kind](message)
    except ObjectDoesNotExist:
        raise StaleError("What it was about had been deleted.") from None
    return replace(post, picture=None) if message.without_picture else post
