from typing import Self

from django.db import models
from django.db.models import Q

from contests.models import Contest
from contests.seasons.models.season import Season
from roster.models import Eater, User


class AwardQuerySet(models.QuerySet["Award"]):
    def standing(self) -> Self:
        """While a season is open again, no award that rests on its results is shown."""
        return self.filter(
            Q(since=None) | Q(since__closed_at__isnull=False), season__closed_at__isnull=False
        )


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
    contest = models.ForeignKey(
        Contest, models.CASCADE, null=True, related_name="+", help_text="Where an upset happened."
    )
    since = models.ForeignKey(
        Season,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The season against which an improvement was measured.",
    )

    objects = AwardQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()
