from django.db import models

from contests.seasons.models.season import Season
from roster.models import Eater


class OffSeason(models.Model):
    """The one off-season that followed a season."""

    season = models.OneToOneField(
        Season, models.CASCADE, primary_key=True, related_name="off_season"
    )

    def __str__(self) -> str:
        return f"The off-season after {self.season}"


class CardChange(models.Model):
    """What an off-season did to one eater, with the card that they had until then."""

    class Kind(models.TextChoices):
        AGED = "aged"
        RETIRED = "retired"
        ROOKIE = "rookie"

    off_season = models.ForeignKey(OffSeason, models.CASCADE, related_name="changes")
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="card_changes")
    kind = models.CharField(max_length=7, choices=Kind)
    age = models.PositiveSmallIntegerField(help_text="Before the off-season, or on arrival.")
    ratings = models.JSONField(help_text="Likewise, by the food's key.")
    grades = models.FloatField(default=0, help_text="The mean change. Positive is better.")
    story = models.CharField(max_length=20, blank=True)
    line = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.eater}, {self.kind}"
