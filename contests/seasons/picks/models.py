from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from contests.models import Entry, Stage
from contests.seasons.models import Fixture
from roster.models import User


class PickQuerySet(models.QuerySet["Pick"]):
    def revealed(self) -> Self:
        """All that anyone but the picker may read. A contest voided unplayed never gets here."""
        return self.filter(
            Q(fixture__contest__draw_count__gt=0) | Q(fixture__contest__started_at__isnull=False)
        )

    def standing(self) -> Self:
        """A void returns its picks."""
        return self.exclude(fixture__contest__stage=Stage.VOID)


class PicksInTime(models.Manager["Pick"]):
    def get_queryset(self) -> PickQuerySet:
        return PickQuerySet(self.model, using=self._db).filter(is_late=False)


class Pick(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="+", db_index=False)
    # The account and not the membership, so that whoever leaves keeps their line.
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    pays = models.DecimalField(max_digits=4, decimal_places=2, help_text="If it is right.")
    made_at = models.DateTimeField(default=timezone.now, help_text="Or last changed.")
    is_late = models.BooleanField(
        default=False, help_text="Play on paper may have begun by then, so it was returned."
    )

    objects = PicksInTime.from_queryset(PickQuerySet)()
    even_if_late = PickQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("fixture", "user", name="one_pick_per_contest")]

    def __str__(self) -> str:
        return "A pick"
