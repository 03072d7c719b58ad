from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from contests.models import Entry
from contests.seasons.models import Fixture, Season
from roster.models import Eater, Membership, User

USUAL_STABLE = 4


class Draft(models.Model):
    """The rules and progress of a season that `has_stables`."""

    class Phase(models.TextChoices):
        GATHERING = "gathering"
        SIGNING = "signing"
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
    """An eater whom a stable took in the draft."""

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
        return f"Signing {self.number}"


class SecretEntry(models.Model):
    """Whom a manager means to enter. Only they see it, and the lock turns it into a seat."""

    stable = models.ForeignKey(Stable, models.CASCADE, related_name="secret_entries")
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="+")
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="+")

    class Meta:
        db_table = "stables_sealedentry"
        constraints = [models.UniqueConstraint("stable", "fixture", name="one_entry_per_contest")]

    def __str__(self) -> str:
        return "A secret entry"


class StableSeat(models.Model):
    """The stable for which an eater sat in a contest. It is set at the lock, and never moves."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="for_stable")
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="seats")

    def __str__(self) -> str:
        return f"{self.entry} for {self.stable}"
