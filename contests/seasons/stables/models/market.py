from django.db import models
from django.utils import timezone

from contests.seasons.models import Fixture, Season
from contests.seasons.stables.models.stable import Stable
from roster.models import Eater, User


class Trade(models.Model):
    """An offer from one stable to another, and what became of it."""

    class Status(models.TextChoices):
        OFFERED = "offered"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        COUNTERED = "countered"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"
        REVERSED = "reversed"

    season = models.ForeignKey(Season, models.CASCADE, related_name="trades")
    proposer = models.ForeignKey(Stable, models.CASCADE, related_name="trades_proposed")
    receiver = models.ForeignKey(Stable, models.CASCADE, related_name="trades_received")
    gives = models.ManyToManyField(Eater, related_name="+", help_text="The proposer's eaters.")
    gets = models.ManyToManyField(Eater, related_name="+", help_text="The receiver's eaters.")
    status = models.CharField(max_length=9, choices=Status, default=Status.OFFERED)
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, help_text="When its status last changed.")
    # A stable can change hands, and an offer is the secret of the two people who made and had it.
    offered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    offered_to = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="None: autopilot."
    )
    seats_before = models.PositiveSmallIntegerField(
        default=0,
        help_text="The seats that its eaters had filled for stables when it was accepted.",
    )

    def __str__(self) -> str:
        return f"A trade between {self.proposer} and {self.receiver}"

    @property
    def eaters(self) -> list[Eater]:
        return [*self.gives.all(), *self.gets.all()]

    def close(self, status: Status, reason: str = "") -> None:
        self.status, self.reason, self.at = status, reason, timezone.now()
        self.save()


class Claim(models.Model):
    """A stable's request for a free eater in place of one of its own. It is public once won."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        WON = "won"
        LOST = "lost"

    stable = models.ForeignKey(Stable, models.CASCADE, related_name="claims")
    by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="None: autopilot."
    )
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="+")
    release = models.ForeignKey(Eater, models.CASCADE, related_name="+")
    preference = models.PositiveIntegerField(default=0, help_text="The lowest is tried first.")
    enter = models.BooleanField(
        default=True, help_text="Enter the eater in the contest whose lock settles the claim."
    )
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    fixture = models.ForeignKey(
        Fixture,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Its lock settled the claim.",
    )
    outcome = models.TextField(blank=True, help_text="How it went, for the manager.")
    at = models.DateTimeField(default=timezone.now, help_text="When its status last changed.")

    class Meta:
        ordering = ["preference", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["stable", "eater", "release"],
                condition=models.Q(status="waiting"),
                name="one_waiting_claim",
            )
        ]

    def __str__(self) -> str:
        return f"A claim by {self.stable}"
