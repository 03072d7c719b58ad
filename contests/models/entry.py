from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.db import models

from charts.pieces.amount import format_amount
from contests.engine.line import Status
from contests.models.contest import Contest, Stage
from roster.models import Eater, User


class EntryQuerySet(models.QuerySet["Entry"]):
    def results(self) -> Self:
        """Those that count. A void contest's do not, nor do those of a replay with the cards."""
        return self.filter(contest__stage=Stage.FINISHED, contest__reenacts=None)

    def comparable_with(self, contest: Contest) -> Self:
        """Totals that can stand as records for this contest: the same food, unit and length."""
        return self.results().filter(
            place__isnull=False,
            contest__food=contest.food_id,
            contest__unit=contest.unit,
            contest__minutes=contest.minutes,
        )

    def resave(self, entries: list["Entry"], fields: list[str]) -> None:
        """As `bulk_update`, without its slow CASE for every row and field."""
        self.bulk_create(entries, update_conflicts=True, update_fields=fields, unique_fields=["pk"])


class Entry(models.Model):
    """One eater's seat in one contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries", db_index=False)
    eater = models.ForeignKey(Eater, models.RESTRICT, related_name="entries")
    seat = models.PositiveSmallIntegerField()

    # Frozen at the lock.
    name = models.CharField(max_length=60, blank=True)
    hometown = models.CharField(max_length=60, blank=True)
    rating = models.CharField(max_length=3, blank=True)
    face = models.CharField(max_length=80, blank=True, default="")
    stable = models.CharField(max_length=30, blank=True)
    colour = models.PositiveSmallIntegerField(null=True, help_text="The stable’s, for the shirt.")

    # Kept right by `contests.marks`.
    best_to_beat = models.BigIntegerField(null=True)

    manager = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="May draw for this seat.",
    )

    manager_here_until = models.DateTimeField(null=True, help_text="Kept by `contests.presence`.")

    # Stored at the finish, so that standings and records are plain SQL.
    place = models.PositiveSmallIntegerField(null=True)
    total = models.BigIntegerField(null=True)
    status = models.CharField(
        max_length=12, blank=True, choices=[(s.value, s.value) for s in Status]
    )

    # Only for a result that was typed minute by minute.
    amounts = ArrayField(models.BigIntegerField(), null=True)
    push = models.BigIntegerField(null=True)
    adjustment = models.BigIntegerField(null=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("contest", "seat", name="one_eater_per_seat"),
            models.UniqueConstraint("contest", "eater", name="one_seat_per_eater"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def total_text(self) -> str:
        return "" if self.total is None else format_amount(self.total)
