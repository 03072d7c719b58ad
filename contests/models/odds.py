from django.contrib.postgres.fields import ArrayField
from django.db import models

from contests.models.contest import Contest


class Odds(models.Model):
    """Each seat's chance to win, at the lock or at the end of a turn."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="odds", db_index=False)
    drawn = models.PositiveIntegerField(help_text="How many cards had been drawn.")
    chances = ArrayField(models.FloatField())

    class Meta:
        constraints = [models.UniqueConstraint("contest", "drawn", name="one_price_per_moment")]

    def __str__(self) -> str:
        return f"After {self.drawn} cards"
