from django.conf import settings
from django.db import models
from django.utils import timezone


class Strike(models.Model):
    """One attempt that counts towards a throttle. Trying the same thing again adds no row."""

    class Kind(models.TextChoices):
        RESET = "reset"
        NAME = "name"
        SIGN_UP = "sign-up"

    kind = models.CharField(max_length=7, choices=Kind)
    caller = models.CharField(max_length=45, help_text="An address.")
    digest = models.CharField(max_length=32, help_text="Of what was tried, which may be a secret.")
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "caller", "digest"], name="one_strike_a_guess")
        ]

    def __str__(self) -> str:
        return f"{self.kind} from {self.caller}"


class SentForm(models.Model):
    """A form that made something a moment ago, so that a second copy of it makes nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    url = models.TextField(help_text="Where it sent its user next.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"A form sent at {self.at}"
