"""What hosts and members do about their league's chat. The history never gets the address."""

from collections.abc import Collection

from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.league.chat.models import Chat, ChatId, Kind, Service
from contests.league.chat.outbox import chat_of, write
from contests.league.chat.services import FORMATS
from contests.league.chat.services.signed_json import new_key
from roster.log import log
from roster.models import League, User
from roster.writes import league_write, membership_of

CHOICES = {
    Kind.ON_THE_CLOCK: "who is up in the draft, and when it starts and ends",
    Kind.ENTRIES_CLOSING: "12 hours ahead, with who has not chosen",
    Kind.PICKS_OPEN: "the field is locked",
    Kind.STARTING: "the link to watch live",
    Kind.RESULT: "with the stables’ table and the replay",
    Kind.TRADE: "once it is made",
    Kind.OFF_SEASON: "who retired, arrived, improved and faded",
}
"""The kinds that a host chooses among, each with a few words for the form."""


def connect(league: League, address: str, service: Service, site_url: str, by: User) -> None:
    """Send the league's messages, and any that are waiting, to this address. Begins with a test."""
    with league_write(league):
        chat = chat_of(league.pk) or Chat(league=league, kinds=[*CHOICES])
        if (chat.address, chat.service) != (address, service):
            chat.address, chat.service, chat.key = address, service, new_key()
            chat.stopped, chat.quiet_until = "", timezone.now()
            chat.save()
            chat.messages.filter(kind=Kind.TEST).drop("The address was changed.")
            log(league, by, "connected", "the league’s chat", [("Service", "", service.label)])
        send_test(league, site_url)


def send_test(league: League, site_url: str) -> None:
    """A second press while one is waiting adds nothing."""
    with league_write(league):
        chat = _still_connected(league)
        chat.site_url = site_url
        chat.save(update_fields=["site_url"])
        if not chat.messages.waiting().filter(kind=Kind.TEST).exists():
            write(chat, Kind.TEST, league.pk, league.name)


def choose(
    league: League, on: Collection[str], off: Collection[str], open_results: bool | None, by: User
) -> None:
    """Only what this host changed is saved, so an old page undoes nobody else's choice."""
    with league_write(league):
        chat = _still_connected(league)
        before = _choices(chat)
        chat.kinds = [k for k in CHOICES if k in on or (k in chat.kinds and k not in off)]
        if open_results is not None:
            chat.open_results = open_results
        chat.save(update_fields=["kinds", "open_results"])
        chat.messages.filter(kind__in=off).drop("A host turned this kind of message off.")
        edits = [(k, before[k], now) for k, now in _choices(chat).items() if now != before[k]]
        if edits:
            log(league, by, "changed", "what is sent to the league’s chat", edits)


def disconnect(league: League, by: User) -> None:
    """Members' ids are kept, for the next address on the same service."""
    with league_write(league):
        if Chat.objects.filter(league=league).delete()[0]:
            log(league, by, "disconnected", "the league’s chat")


def set_chat_id(league: League, user: User, value: str) -> None:
    """An empty value ends the mentions."""
    with league_write(league):
        member, service = membership_of(league, user), _still_connected(league).service
        if not value:
            ChatId.objects.filter(member=member).delete()
        elif FORMATS[service].id_pattern.fullmatch(value):
            ChatId(member=member, service=service, value=value).save()
        else:
            raise RuleError(f"That is not a {Service(service).label} id, so it was not saved.")


def _still_connected(league: League) -> Chat:
    if chat := chat_of(league.pk):
        return chat
    raise RuleError("A host has disconnected the league’s chat, so nothing was changed.")


def _choices(chat: Chat) -> dict[str, str]:
    ticks = {kind.label: kind in chat.kinds for kind in CHOICES}
    ticks["Results in the open"] = chat.open_results
    return {name: "on" if is_on else "off" for name, is_on in ticks.items()}
