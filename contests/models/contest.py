from dataclasses import asdict
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import pgtrigger
from django.apps import apps
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Prefetch, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.functional import cached_property

from charts.addresses import address
from charts.models import Food
from charts.pictures import ANY_FOOD
from charts.pieces.rating import SINGLE_GRADE_REACH, Rating
from charts.queries import compiled
from contests.engine.game import Game
from contests.engine.setup import Entrant, HouseRules, Setup
from contests.models.chart_set import ChartSet, stored_charts
from roster.models import League, Pace, User

if TYPE_CHECKING:
    from contests.models.entry import Entry
    from contests.models.table_action import TableAction


class Stage(models.TextChoices):
    SCHEDULED = "scheduled", "Coming up"
    LOCKED = "locked", "Ready"
    RUNNING = "running", "Live"
    FINISHED = "finished", "Finished"
    VOID = "void", "Void"


class Source(models.TextChoices):
    """How a contest is played."""

    CARDS = "cards", "On the site"
    TABLE = "table", "At the table"
    TYPED = "typed", "Typed result"


IN_PLAY = (Stage.LOCKED, Stage.RUNNING)
OVER = (Stage.FINISHED, Stage.VOID)


_day_text = lru_cache(maxsize=4096)(date_format)


class ContestQuerySet(models.QuerySet["Contest"]):
    def in_play(self) -> Self:
        return self.filter(stage__in=IN_PLAY).order_by("-stage", "-pk")

    def locked(self) -> Self:
        return self.filter(chart_set__isnull=False)

    def upcoming(self) -> Self:
        return self.filter(stage=Stage.SCHEDULED).order_by("date", "starts_at", "pk")

    def finished(self) -> Self:
        """In the order played. A voided contest is not among them."""
        return self.filter(stage=Stage.FINISHED).order_by("ended_at", "pk")

    def over(self) -> Self:
        return self.filter(ended_at__isnull=False).order_by("-ended_at", "-pk")

    def with_winners(self) -> Self:
        """For a list, so without the announcer's briefings, which are long."""
        won = apps.get_model("contests", "Entry").objects.filter(place=1)
        winners = Prefetch("entries", won.only("contest", "name", "total"), "winners")
        return self.defer("briefing").prefetch_related(winners)


class Contest(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="contests", db_index=False)
    food = models.ForeignKey(Food, models.RESTRICT, related_name="contests")
    name = models.CharField(max_length=80)
    date = models.DateField(help_text="The day planned, and from the first card the day of play.")
    year_only = models.BooleanField(
        default=False, db_default=False, help_text="Only the date's year is known."
    )
    starts_at = models.DateTimeField(null=True)
    on_paper_at = models.DateTimeField(null=True, help_text="When play began on paper.")
    started_at = models.DateTimeField(null=True, help_text="When the first card was drawn.")
    stage = models.CharField(max_length=9, choices=Stage, default=Stage.SCHEDULED)
    source = models.CharField(max_length=5, choices=Source, default=Source.CARDS)
    revision = models.PositiveIntegerField(default=0)
    draw_count = models.PositiveIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    void_reason = models.CharField(max_length=200, blank=True)
    reenacts = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        related_name="reenactments",
        help_text="The typed contest that this replays with the cards. It then counts for nothing.",
    )
    made_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    # Autoplay. With no pace, the contest waits for someone to draw.
    pace = models.CharField(max_length=9, choices=Pace, blank=True)
    due_at = models.DateTimeField(null=True)
    due_step = models.CharField(max_length=6, blank=True)

    # Frozen at the lock.
    food_name = models.CharField(max_length=40)
    picture = models.CharField(max_length=20, default=ANY_FOOD)
    unit = models.CharField(max_length=20)
    minutes = models.PositiveSmallIntegerField()
    chart_set = models.ForeignKey(ChartSet, models.PROTECT, null=True)
    single_grade_up = models.PositiveSmallIntegerField(default=SINGLE_GRADE_REACH)
    eat_off = models.BooleanField(default=False)
    title_at_stake = models.CharField(
        max_length=60, blank=True, help_text="What its winner is champion of."
    )
    seal = models.CharField(max_length=64, blank=True)
    secret_seed = models.BinaryField(null=True)

    # At the table, with real cards. With no scorekeeper, any host keeps score.
    scorekeeper = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", db_index=False
    )
    action_count = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Unlike the count of draws, it never falls."
    )
    reshuffles = ArrayField(
        models.PositiveIntegerField(),
        default=list,
        db_default=[],
        help_text="How many cards had been drawn before each early reshuffle.",
    )

    # Kept right by `contests.marks`.
    record_to_beat = models.BigIntegerField(null=True)

    briefing = models.JSONField(
        default=dict, db_default={}, help_text="What the announcer knows. See `contests.briefings`."
    )

    objects = ContestQuerySet.as_manager()

    just_played: tuple[int, Game] | None = None
    """A revision and its game, left by the write that drew it, for its frame to use."""

    class Meta:
        indexes = [
            models.Index(fields=["league", "stage", "date"]),
            models.Index(fields=["league", "-ended_at", "-id"]),
            models.Index(fields=["stage"], condition=Q(stage__in=IN_PLAY), name="contests_in_play"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="contests_due"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(stage__in=[Stage.SCHEDULED, Stage.VOID])
                | Q(source=Source.CARDS, secret_seed__isnull=False, chart_set__isnull=False)
                | Q(source=Source.TABLE, secret_seed__isnull=True, chart_set__isnull=False)
                | Q(source=Source.TYPED, secret_seed__isnull=True),
                name="sealed_before_play",
            ),
            models.CheckConstraint(
                condition=Q(source=Source.TABLE, pace="")
                | ~Q(source=Source.TABLE) & Q(reshuffles=[]),
                name="real_cards_alone_reshuffle_and_never_autoplay",
            ),
        ]
        triggers = [
            pgtrigger.Protect(
                name="no_rewind",
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__source=Source.CARDS.value, old__draw_count__gt=0)
                & (
                    pgtrigger.Q(new__draw_count__lt=pgtrigger.F("old__draw_count"))
                    | pgtrigger.Q(new__source__df=pgtrigger.F("old__source"))
                ),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("contest", self.pk)

    @property
    def is_over(self) -> bool:
        return self.stage in OVER

    @property
    def is_locked(self) -> bool:
        """Its charts and ratings have been frozen, so it has a sheet, draws and a record."""
        return self.chart_set_id is not None

    @property
    def at_table(self) -> bool:
        """It is played with real cards, so it has no seed or seal."""
        return self.source == Source.TABLE

    @property
    def is_typed(self) -> bool:
        """It has a result, and no seal, charts or draws."""
        return self.source == Source.TYPED

    @property
    def is_on_paper(self) -> bool:
        """It is being played on paper, and waits for its result to be typed."""
        return self.stage == Stage.LOCKED and self.on_paper_at is not None

    @property
    def source_label(self) -> str:
        """How it was played. The usual way goes without saying."""
        if self.reenacts_id:
            return "Replay, not counted"
        if self.is_on_paper:
            return "On paper"
        return "" if self.source == Source.CARDS else Source(self.source).label

    @property
    def start(self) -> datetime | None:
        """When it started, or else when it is planned to. A typed result has only its day."""
        return None if self.is_typed else self.started_at or self.starts_at

    @property
    def date_text(self) -> str:
        return str(self.date.year) if self.year_only else _day_text(self.date)

    @property
    def iso_date(self) -> str:
        return str(self.date.year) if self.year_only else self.date.isoformat()

    @property
    def when(self) -> str:
        """In the time zone of the league being shown, which it names."""
        if self.start:
            return date_format(timezone.localtime(self.start), "D j M Y, g:i a T")
        return self.date_text

    @property
    def seed(self) -> str | None:
        """The seed, once it may be shown."""
        return self.secret_seed.hex() if self.is_over and self.secret_seed else None

    @cached_property
    def field(self) -> list["Entry"]:
        entries = _seats(self.pk)
        for entry in entries:
            entry.contest = self
        return entries

    @property
    def rules(self) -> HouseRules:
        return HouseRules(self.single_grade_up, self.eat_off)

    def setup(self) -> Setup:
        field = tuple(Entrant(entry.name, Rating.parse(entry.rating)) for entry in self.field)
        return Setup(stored_charts(str(self.chart_set_id)), field, self.rules)

    def cards(self) -> list[int]:
        """The cards drawn as of this revision, even if more have been drawn since it was read."""
        return _cards(self.pk, self.draw_count)

    def latest_action(self) -> "TableAction | None":
        return self.actions.filter(number=self.action_count).first()

    def game(self) -> Game:
        if self.just_played and self.just_played[0] == self.revision:
            return self.just_played[1]
        return Game(self.setup(), self.cards())

    def sealed_setup(self) -> dict[str, Any]:
        eaters = [{"name": entry.name, "rating": entry.rating} for entry in self.field]
        charts = self.chart_set.data if self.chart_set else {}
        return {"rules": asdict(self.rules), "eaters": eaters, **charts}


@compiled
def _seats(contest: int) -> models.QuerySet["Entry"]:
    entries: models.Manager[Entry] = apps.get_model("contests", "Entry").objects
    return entries.filter(contest=contest).order_by("seat")


@compiled
def _cards(contest: int, count: int) -> models.QuerySet[Any, int]:
    draws: models.Manager[Any] = apps.get_model("contests", "Draw").objects
    drawn = draws.filter(contest=contest, number__lte=count)
    return drawn.order_by("number").values_list("card", flat=True)
