from django.db import models

from contests.seasons.models.season import Season
from roster.models import Eater


class ChampionManager(models.Manager["Champion"]):
    def get_queryset(self) -> models.QuerySet["Champion"]:
        return super().get_queryset().select_related("eater").order_by("pk")


class Champion(models.Model):
    """A winner of a closed season: of its final, or without one of its table."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="champions")
    eater = models.ForeignKey(Eater, models.RESTRICT, related_name="titles")
    name_in_final = models.CharField(max_length=60, blank=True)

    objects = ChampionManager()

    def __str__(self) -> str:
        return self.name_in_final or self.eater.name
