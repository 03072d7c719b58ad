from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from contests.models import Contest
from contests.models.contest import OVER
from roster.models import Eater, League


class SeasonQuerySet(models.QuerySet["Season"]):
    def with_progress(self) -> Self:
        unplayed = Fixture.objects.filter(season=OuterRef("pk")).unplayed()
        return self.annotate(under_way=Exists(unplayed))

    def current(self) -> "Season | None":
        """The newest that is under way, or else the last one played."""
        return self.with_progress().order_by("-under_way", "-pk").first()


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60)
    made_at = models.DateTimeField(default=timezone.now)
    form_key = models.UUIDField(null=True, help_text="Sending one form twice makes one season.")
    points = models.JSONField(help_text="For first place, second, and so on.")
    field_size = models.PositiveSmallIntegerField()
    final_size = models.PositiveSmallIntegerField()
    starts_itself = models.BooleanField()
    has_stables = models.BooleanField(default=False)
    eaters = models.ManyToManyField(Eater, related_name="seasons")

    objects = SeasonQuerySet.as_manager()

    under_way: bool

    class Meta:
        constraints = [models.UniqueConstraint("league", "name", name="one_season_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.league.slug, self.pk])

    @property
    def final_name(self) -> str:
        return f"{self.name} Final"

    @property
    def points_text(self) -> str:
        return "-".join(map(str, self.points))


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def in_order(self) -> Self:
        return self.select_related("contest").order_by("is_final", "contest__starts_at", "pk")

    def unplayed(self) -> Self:
        return self.exclude(contest__stage__in=OVER)

    def regular(self) -> Self:
        return self.filter(is_final=False)


class Fixture(models.Model):
    """A contest's place in a season. A contest without one is an exhibition."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    is_final = models.BooleanField(default=False)
    hand_picked = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, help_text="When it next locks or starts by itself.")
    trouble = models.TextField(blank=True, help_text="Why it could not lock by itself.")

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
