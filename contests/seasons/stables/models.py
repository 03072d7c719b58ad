from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from contests.seasons.models import Fixture, Season
from roster.models import Eater, Membership, User

USUAL_STABLE = 4


class Draft(models.Model):
    """The rules and progress of a season that `has_stables`."""

    class Phase(models.TextChoices):
        GATHERING = "gathering"
        PICKING = "picking"
        DONE = "done"

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True)
    eaters_each = models.PositiveSmallIntegerField()
    starts_each = models.PositiveSmallIntegerField()
    phase = models.CharField(max_length=9, choices=Phase, default=Phase.GATHERING)

    def __str__(self) -> str:
        return f"The draft of {self.season}"


class Stable(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="stables")
    name = models.CharField(max_length=30)
    manager = models.ForeignKey(
        Membership, models.SET_NULL, null=True, related_name="stables", help_text="None: autopilot."
    )
    ever_run_by = models.ManyToManyField(User, related_name="+")
    order = models.PositiveSmallIntegerField(default=0, help_text="Its place in the first round.")

    class Meta:
        ordering = ["order", "pk"]
        constraints = [
            models.UniqueConstraint("season", Lower("name"), name="one_stable_name"),
            models.UniqueConstraint("season", "manager", name="one_stable_each"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("stable", args=[self.season.league.slug, self.season_id, self.pk])


class Signing(models.Model):
    """One pick of the draft."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="signings")
    number = models.PositiveSmallIntegerField()
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="signings")
    eater = models.ForeignKey(Eater, models.RESTRICT, related_name="signings")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("season", "eater", name="one_stable_per_eater"),
            models.UniqueConstraint("season", "number", name="one_eater_per_pick"),
        ]

    def __str__(self) -> str:
        return f"Pick {self.number}"


class SealedEntry(models.Model):
    """Whom a manager means to enter. Only they see it, and the lock turns it into a seat."""

    stable = models.ForeignKey(Stable, models.CASCADE, related_name="sealed")
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="+")
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("stable", "fixture", name="one_entry_per_contest")]

    def __str__(self) -> str:
        return "A sealed entry"
