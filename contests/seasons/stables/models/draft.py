from typing import Self

from django.db import models

from contests.seasons.models import Season
from contests.seasons.stables.models.stable import Stable
from roster.models import Eater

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
    keeps = models.PositiveSmallIntegerField(
        default=0, help_text="How many of its eaters a stable may keep from the season before."
    )
    has_condition = models.BooleanField(default=False)
    trade_deadline = models.PositiveSmallIntegerField(
        default=0, help_text="Trading ends when this many contests have locked."
    )
    phase = models.CharField(max_length=9, choices=Phase, default=Phase.GATHERING)

    def __str__(self) -> str:
        return f"The draft of {self.season}"

    @classmethod
    def usual(cls, contests: int, eaters_each: int = USUAL_STABLE) -> Self:
        """One keeper in four, condition, and trading for two thirds of the calendar."""
        return cls(
            eaters_each=eaters_each,
            keeps=(eaters_each + 2) // 4,
            has_condition=True,
            trade_deadline=max(2 * contests // 3, 1),
        )


class Signing(models.Model):
    """An eater whom a stable took in the draft. `Holding` says whose the eater is now."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="signings")
    number = models.PositiveSmallIntegerField()
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="signings")
    eater = models.ForeignKey(Eater, models.RESTRICT, related_name="signings")
    is_keeper = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("season", "eater", name="one_stable_per_eater"),
            models.UniqueConstraint("season", "number", name="one_eater_per_pick"),
        ]

    def __str__(self) -> str:
        return f"Signing {self.number}"
