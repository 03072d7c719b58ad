import pgtrigger
from django.db import models

from contests.models.contest import Contest
from roster.models import User


class TableAction(models.Model):
    """One thing that a table's scorekeeper did. It stays when its card is taken back."""

    class Kind(models.TextChoices):
        START = "start"
        CARD = "card"
        TAKE_BACK = "back"
        RESHUFFLE = "reshuffle"

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=9, choices=Kind)
    key = models.CharField(max_length=32, blank=True, help_text="By which a retry is known.")
    text = models.TextField(blank=True, help_text="What a take-back or a reshuffle did.")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("contest", "number", name="one_action_at_a_time")]
        triggers = [pgtrigger.Protect(name="stays_public", operation=pgtrigger.Update)]

    def __str__(self) -> str:
        return self.text or self.kind
