from datetime import timedelta
from typing import Self

from django.contrib.postgres.functions import RandomUUID
from django.db import models
from django.db.models import Case, F, Max, Min, Q, When
from django.utils import timezone

from charts.addresses import address
from charts.queries import compiled
from contests.models import Contest, Stage
from contests.models.contest import OVER
from contests.seasons.lead_time import DAY, LEAD_TIMES
from contests.seasons.points import Points
from roster.models import Eater, League


class SeasonQuerySet(models.QuerySet["Season"]):
    def under_way(self) -> Self:
        """The one played in most recently comes first, and then the next to begin."""
        return (
            self.filter(closed_at=None)
            .alias(
                played=Max("fixtures__contest__ended_at"),
                begins=Min("fixtures__contest__starts_at"),
            )
            .order_by(F("played").desc(nulls_last=True), "begins", "pk")
        )

    def in_order(self) -> Self:
        """The earliest first. An imported past comes before all that was played on the site."""
        imported = Case(When(is_imported=True, then="made_at"))
        return self.order_by(imported.asc(nulls_last=True), "pk")

    def own(self) -> Self:
        """Those made on the site. Only they follow one another, and have off-seasons between."""
        return self.filter(is_imported=False)

    def current(self) -> "Season | None":
        """The season being played, or else the last. One made ahead of time waits its turn."""
        return self.under_way().first() or self.in_order().last()


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60)
    made_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, help_text="When its last contest ended.")
    points = models.JSONField(help_text="For first place, second, and so on.")
    field_size = models.PositiveSmallIntegerField()
    final_size = models.PositiveSmallIntegerField()
    starts_itself = models.BooleanField()
    lead_minutes = models.PositiveSmallIntegerField(
        choices=LEAD_TIMES, default=DAY, help_text="How long before each start a contest locks."
    )
    has_stables = models.BooleanField(default=False)
    final_scores = models.BooleanField(default=False, help_text="The final earns stables points.")
    is_imported = models.BooleanField(default=False, db_default=False)
    is_partial = models.BooleanField(
        default=False, db_default=False, help_text="Only part was imported, so it has no champion."
    )
    eaters = models.ManyToManyField(Eater, related_name="seasons")
    dropped = models.ManyToManyField(
        Eater, related_name="+", help_text="They keep their points, but cannot sit the final."
    )

    objects = SeasonQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("league", "name", name="one_season_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("season", self.league.slug, self.pk)

    @property
    def under_way(self) -> bool:
        return self.closed_at is None

    @property
    def lead_time(self) -> timedelta:
        return timedelta(minutes=self.lead_minutes)

    @property
    def void_final(self) -> "Fixture | None":
        """Its final, if that was voided and no other has taken its place."""
        return self.fixtures.filter(is_final=True, contest__stage=Stage.VOID).in_order().first()

    @property
    def has_majors(self) -> bool:
        return bool(_a_major(self.pk))

    @property
    def is_latest(self) -> bool:
        return not (self.is_imported or _a_later_season(self.league_id, self.pk))

    @property
    def final_name(self) -> str:
        return f"{self.name} Final"

    @property
    def points_text(self) -> str:
        return str(Points(self.points))


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def in_order(self) -> Self:
        return self.select_related("contest").order_by("is_final", "contest__starts_at", "pk")

    def unplayed(self) -> Self:
        return self.exclude(contest__stage__in=OVER)

    def regular(self) -> Self:
        return self.filter(is_final=False)

    def missed(self) -> Self:
        """Those whose time has passed, and which nothing but a host will start."""
        return self.filter(
            contest__stage__in=[Stage.SCHEDULED, Stage.LOCKED],
            contest__starts_at__lt=timezone.now(),
            contest__pace="",
            contest__on_paper_at=None,
            due_at=None,
            start_error="",
        )

    def finals(self) -> Self:
        """A void final is left out, since it can be played again."""
        return self.filter(is_final=True).exclude(contest__stage=Stage.VOID)


class Fixture(models.Model):
    """A contest's place in a season. A contest without one is an exhibition."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    is_final = models.BooleanField(default=False)
    is_major = models.BooleanField(default=False, help_text="It is worth double points.")
    series = models.UUIDField(
        db_default=RandomUUID(), db_index=True, help_text="The same for this event in every season."
    )
    hand_picked = models.BooleanField(default=False)
    entries_close_at = models.DateTimeField(
        null=True, help_text="When it is to lock by itself. None if it has, or if a host will."
    )
    due_at = models.DateTimeField(null=True, help_text="When it next locks or starts by itself.")
    start_error = models.TextField(blank=True, help_text="Why it could not lock by itself.")
    left_out = models.JSONField(
        default=list, help_text="Who missed their seat at the lock, and why."
    )

    objects = FixtureQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="fixtures_due")
        ]
        constraints = [
            models.UniqueConstraint(fields=["season"], condition=Q(is_final=True), name="one_final")
        ]

    def __str__(self) -> str:
        return str(self.contest)


def fixture_of(contest: Contest) -> Fixture | None:
    """The contest's place in its season. It shares the objects for the contest and its league."""
    if fixture := next(iter(_fixtures(contest.pk)), None):
        fixture.contest, fixture.season.league = contest, contest.league
    return fixture


@compiled
def _fixtures(contest: int) -> models.QuerySet[Fixture]:
    return Fixture.objects.select_related("season").filter(contest=contest)


@compiled
def _a_major(season: int) -> models.QuerySet[Fixture, int]:
    return Fixture.objects.filter(season=season, is_major=True).values_list("pk", flat=True)[:1]


@compiled
def _a_later_season(league: int, than: int) -> models.QuerySet[Season, int]:
    return Season.objects.own().filter(league=league, pk__gt=than).values_list("pk", flat=True)[:1]
