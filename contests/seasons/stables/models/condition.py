from django.db import models

from contests.seasons.models import Fixture, Season
from roster.models import Eater


class ConditionNews(models.Model):
    """A change in an eater's condition. The latest in a season is their condition now."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="condition_news")
    after = models.ForeignKey(Fixture, models.CASCADE, related_name="+")
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="+")
    grades = models.SmallIntegerField(help_text="Better (+) or worse (-) than the card.")
    line = models.TextField(help_text="It follows the eater's name.")

    def __str__(self) -> str:
        return f"{self.eater} {self.line}"

    @property
    def distance(self) -> int:
        return abs(self.grades)
