import uuid

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower, Now

from charts.pictures import ANY_FOOD
from charts.pieces.food import LONGEST, SHORTEST


class Box(models.Model):
    """One league's copy of the game."""

    # Replaced by every edit, so that each process can keep the parsed charts until then.
    edition = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return f"Box {self.pk}"


class Chart(models.Model):
    """An event chart, a push chart or the deck, whole, in the form that a contest record uses."""

    class Kind(models.TextChoices):
        EVENT = "event"
        PUSH = "push"
        DECK = "deck"

    box = models.ForeignKey(Box, models.CASCADE, related_name="charts")
    kind = models.CharField(max_length=5, choices=Kind)
    name = models.CharField(max_length=40)
    rows = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("box", "kind", Lower("name"), name="one_chart_name")]

    def __str__(self) -> str:
        return self.name


class Food(models.Model):
    box = models.ForeignKey(Box, models.CASCADE, related_name="foods")
    name = models.CharField(max_length=40)
    unit = models.CharField(max_length=20)
    minutes = models.PositiveSmallIntegerField()
    record = models.PositiveIntegerField(help_text="The total that the chart is scaled to.")
    cells = models.JSONField(help_text="25 rows of 24 amounts, in hundredths.")
    push = models.ForeignKey(Chart, models.RESTRICT, related_name="foods")
    retired = models.BooleanField(default=False)
    picture = models.CharField(max_length=20, default=ANY_FOOD)

    class Meta:
        constraints = [
            models.UniqueConstraint("box", Lower("name"), name="one_food_name"),
            models.CheckConstraint(
                condition=models.Q(minutes__range=(SHORTEST, LONGEST)), name="contest_length"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """An uploaded file, kept from its preview until the user applies it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    box = models.ForeignKey(Box, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return self.name


class Change(models.Model):
    """One line of a league's history: who did what, with old and new values."""

    class Kind(models.TextChoices):
        EATER = "eater", "Eaters"
        CHART = "chart", "Charts"
        SEASON = "season", "Seasons"
        LEAGUE = "league", "League"

    box = models.ForeignKey(Box, models.CASCADE, related_name="changes", db_index=False)
    at = models.DateTimeField(db_default=Now())
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    kind = models.CharField(max_length=6, choices=Kind)
    action = models.CharField(max_length=40)
    subject = models.TextField()
    subject_id = models.BigIntegerField(null=True)
    edits = models.JSONField(default=list, help_text="What changed, from what, and to what.")

    class Meta:
        indexes = [
            models.Index(fields=["box", "-id"]),
            models.Index(fields=["box", "kind", "subject_id"]),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.subject}"
