from typing import Self
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from roster.models import League, Membership
from roster.sharing import watch_path


class Service(models.TextChoices):
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"
    JSON = "json", "Signed JSON"


class Kind(models.TextChoices):
    ON_THE_CLOCK = "on_the_clock", "On the clock"
    ENTRIES_CLOSING = "entries_closing", "Entries closing"
    PICKS_OPEN = "picks_open", "Picks open"
    STARTING = "starting", "Starting now"
    RESULT = "result", "Result"
    TRADE = "trade", "Trade"
    OFF_SEASON = "off_season", "Off-season report"
    # A host does not choose these. All but the test follow from one of those above.
    DRAFT_START = "draft_start", "Draft’s start"
    DRAFT_OVER = "draft_over", "Draft over"
    SIMULATION = "simulation", "Simulation"
    CORRECTION = "correction", "Correction"
    VOID = "void", "Void"
    REVERSAL = "reversal", "Trade reversed"
    TEST = "test", "Test"


class Chat(models.Model):
    """Where a league's messages go, and which it wants."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True)
    service = models.CharField(max_length=7, choices=Service)
    address = models.TextField(help_text="A secret: whoever has it can post to the chat.")
    key = models.CharField(max_length=50, help_text="Signs JSON. Each address gets a new one.")
    site_url = models.TextField(help_text="Where a host last found the site.")
    kinds = models.JSONField()
    open_results = models.BooleanField(
        default=False, help_text="Send results even where they cannot be spoiler-tagged."
    )
    connected_at = models.DateTimeField(default=timezone.now)
    quiet_until = models.DateTimeField(
        default=timezone.now, help_text="The service's rate limit allows nothing before this."
    )
    stopped = models.TextField(blank=True, help_text="Why the service will take no more.")

    def __str__(self) -> str:
        return f"The chat of {self.league}"

    @property
    def domain(self) -> str:
        """All of the address that is ever shown. Some services keep the secret in a subdomain."""
        host = urlsplit(self.address).hostname or ""
        return host if host[-1:].isdigit() else ".".join(host.split(".")[-2:])

    @property
    def links_begin(self) -> str:
        return settings.PUBLIC_URL or self.site_url

    def link(self, path: str) -> str:
        path, mark, fragment = path.partition("#")
        return f"{self.links_begin}{watch_path(self.league, path)}{mark}{fragment}"


class State(models.TextChoices):
    WAITING = "waiting", "Waiting"
    SENT = "sent", "Sent"
    FAILED = "failed", "Failed"
    DROPPED = "dropped", "Not sent"


class MessageQuerySet(models.QuerySet["Message"]):
    def waiting(self) -> Self:
        return self.filter(state=State.WAITING)

    def sendable(self) -> Self:
        """A chat that has stopped keeps its news for a new address, and takes only tests."""
        return self.waiting().filter(Q(chat__stopped="") | Q(kind=Kind.TEST))

    def untried(self) -> Self:
        return self.waiting().filter(tries=0)

    def perhaps_read(self) -> Self:
        return self.filter(Q(state=State.SENT) | Q(doubts__gt=0))

    def drop(self, why: str) -> None:
        self.waiting().update(state=State.DROPPED, note=why)


class Message(models.Model):
    """An event to tell the chat of. It is put into words as it is sent, so that they are true."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="messages")
    uuid = models.UUIDField(default=uuid4, help_text="By which a receiver knows a repeat.")
    kind = models.CharField(max_length=15, choices=Kind)
    subject = models.BigIntegerField(help_text="The id of its contest, stable, trade or season.")
    detail = models.BigIntegerField(default=0, help_text="A draft's turn, an id or a count.")
    deadline = models.DateTimeField(null=True, help_text="What a reminder is ahead of.")
    title = models.TextField(help_text="What it is about, for the host's list.")
    made_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    doubts = models.PositiveSmallIntegerField(
        default=0, help_text="Tries that may have arrived. One that is under way counts."
    )
    without_picture = models.BooleanField(default=False)
    text = models.TextField(blank=True, help_text="What its last try said, apart from spoilers.")
    note = models.TextField(blank=True, help_text="Why it has not been sent.")

    objects = MessageQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["chat"], condition=Q(state="waiting"), name="messages_waiting")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.title}"


class ChatId(models.Model):
    """What a member is known by in the league's chat. It means nothing to another service."""

    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True, related_name="+")
    service = models.CharField(max_length=7, choices=Service)
    value = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.value
