from django.db import models

from contests.seasons.models.season import Season
from roster.models import Eater, User


class Award(models.Model):
    """An honour given at a season's closing, and given again whenever the closing is repeated."""

    class Kind(models.TextChoices):
        EATER = "eater", "Eater of the season"
        ROOKIE = "rookie", "Rookie of the season"
        IMPROVED = "improved", "Most improved"
        UPSET = "upset", "Upset of the season"
        MANAGER = "manager", "Manager of the season"
        TIPSTER = "tipster", "Tipster of the season"

    season = models.ForeignKey(Season, models.CASCADE, related_name="awards")
    kind = models.CharField(max_length=8, choices=Kind)
    eater = models.ForeignKey(Eater, models.CASCADE, null=True, related_name="awards")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="awards")
    reason = models.TextField()

    def __str__(self) -> str:
        return self.get_kind_display()
