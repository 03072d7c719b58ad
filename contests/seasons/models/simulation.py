from typing import Self

from django.db import models

from contests.seasons.models.season import Season
from roster.models import User


class SimulationQuerySet(models.QuerySet["Simulation"]):
    def running(self) -> Self:
        return self.exclude(due_at=None)


class Simulation(models.Model):
    """A host's order to play the rest of a season. It goes when the season closes."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    contests = models.PositiveSmallIntegerField(help_text="How many were left when it began.")
    due_at = models.DateTimeField(null=True, help_text="None once it has failed.")
    error = models.TextField(blank=True)

    objects = SimulationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The simulation of {self.season}"

    @property
    def played(self) -> int:
        return max(self.contests - self.season.fixtures.unplayed().count(), 0)
