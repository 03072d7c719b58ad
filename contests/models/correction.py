import pgtrigger
from django.db import models
from django.utils import timezone

from contests.models.contest import Contest
from roster.models import User


class Correction(models.Model):
    """A public change to a typed result, with the result as it stood before."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="corrections")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=200)
    changes = models.JSONField(help_text="A sentence for each.")
    before = models.JSONField(help_text="Each line of the result that it replaced.")

    class Meta:
        triggers = [pgtrigger.Protect(name="original_kept", operation=pgtrigger.Update)]

    def __str__(self) -> str:
        return self.reason
