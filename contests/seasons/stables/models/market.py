from django.db import models
from django.utils import timezone

from contests.seasons.models import Season
from contests.seasons.stables.models.stable import Stable
from roster.models import Eater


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

    def __str__(self) -> str:
        return f"A trade between {self.proposer} and {self.receiver}"
