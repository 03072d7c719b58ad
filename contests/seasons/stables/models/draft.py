from datetime import time, timedelta
from typing import Self

from django.db import models
from django.utils.formats import time_format

from contests.seasons.models import Season
from contests.seasons.stables.models.stable import Stable
from roster.models import Eater, Membership

USUAL_STABLE = 4
USUAL_CLOCK = timedelta(hours=8)
USUAL_NIGHT = time(23), time(8)
CLOCKS = {
    timedelta(minutes=1): "A minute",
    **{timedelta(minutes=n): f"{n} minutes" for n in (2, 5, 10, 30)},
    timedelta(hours=1): "An hour",
    **{timedelta(hours=n): f"{n} hours" for n in (2, 4, 8, 12)},
    timedelta(days=1): "A day",
}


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
    sitting_out = models.ManyToManyField(
        Membership, related_name="+", help_text="They get no stable unless they ask for one."
    )

    starts_at = models.DateTimeField(null=True, help_text="None: when a host says.")
    clock = models.DurationField(null=True, help_text="The time for one signing. None: no limit.")
    night_from = models.TimeField(null=True, help_text="The clock stops, in the league's zone.")
    night_until = models.TimeField(null=True)

    up = models.ForeignKey(
        Stable, models.SET_NULL, null=True, related_name="+", help_text="Who signs next."
    )
    turn = models.PositiveIntegerField(
        default=0, help_text="Rises with each signing, undo and change to the clock."
    )
    is_paused = models.BooleanField(default=False)
    is_extended = models.BooleanField(
        default=False, help_text="This turn has had more time, since the site was down."
    )
    due_at = models.DateTimeField(null=True, help_text="When it starts, or the turn runs out.")

    def __str__(self) -> str:
        return f"The draft of {self.season}"

    @property
    def clock_text(self) -> str:
        return CLOCKS.get(self.clock, str(self.clock)) if self.clock else "No limit"

    @property
    def night_text(self) -> str:
        if not (self.night_from and self.night_until):
            return ""
        return f"{time_format(self.night_from)} to {time_format(self.night_until)}"

    @classmethod
    def usual(cls, contests: int, eaters_each: int = USUAL_STABLE) -> Self:
        """A clock, one keeper in four, condition, and trading for two thirds of the calendar."""
        return cls(
            eaters_each=eaters_each,
            clock=USUAL_CLOCK,
            night_from=USUAL_NIGHT[0],
            night_until=USUAL_NIGHT[1],
            keeps=(eaters_each + 2) // 4,
            has_condition=True,
            trade_deadline=max(2 * contests // 3, 1),
        )


class Signing(models.Model):
    """An eater whom a stable took in the draft. `Holding` says whose the eater is now."""

    class How(models.TextChoices):
        MANAGER = "manager"
        HOST = "host"
        CLOCK = "clock"
        AUTOPILOT = "autopilot"

    season = models.ForeignKey(Season, models.CASCADE, related_name="signings")
    number = models.PositiveSmallIntegerField()
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="signings")
    eater = models.ForeignKey(Eater, models.RESTRICT, related_name="signings")
    is_keeper = models.BooleanField(default=False)
    how = models.CharField(
        max_length=9, choices=How, blank=True, help_text="It never tells of a queue."
    )
    is_forced_from_queue = models.BooleanField(
        default=False, help_text="It cannot be undone, or a host could read the queue that way."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("season", "eater", name="one_stable_per_eater"),
            models.UniqueConstraint("season", "number", name="one_eater_per_pick"),
        ]

    def __str__(self) -> str:
        return f"Signing {self.number}"


class Queue(models.Model):
    """Whom a manager wants signed in their absence. Nobody else sees it, or that there is one."""

    stable = models.OneToOneField(Stable, models.CASCADE, primary_key=True, related_name="+")
    eaters = models.JSONField(default=list, help_text="Ids, the most wanted first.")
    at_once = models.BooleanField(
        default=False, help_text="It signs without waiting for the clock."
    )

    def __str__(self) -> str:
        return "A queue"
