import pgtrigger
from django.db import models

from contests.engine.turn import Purpose
from contests.models.contest import Contest
from contests.models.entry import Entry
from roster.models import User


class Draw(models.Model):
    """One card, turned over. It never changes, and only a real table can take one back."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="draws", db_index=False)
    number = models.PositiveIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="draws")
    minute = models.PositiveSmallIntegerField()
    purpose = models.CharField(max_length=10, choices=[(p.value, p.value) for p in Purpose])
    card = models.PositiveSmallIntegerField()
    meaning = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("contest", "number", name="one_card_per_draw")]
        triggers = [pgtrigger.Protect(name="no_undo", operation=pgtrigger.Update)]

    def __str__(self) -> str:
        return self.meaning
