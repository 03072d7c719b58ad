import hashlib
from functools import lru_cache
from typing import Self

import pgtrigger
from django.db import models

from contests.engine.record import read_charts
from contests.engine.setup import Charts
from contests.engine.shuffle import canonical


class ChartSet(models.Model):
    """The charts and deck as they stood at a lock. Contests with equal charts share one."""

    digest = models.CharField(max_length=64, primary_key=True)
    data = models.JSONField()

    class Meta:
        triggers = [pgtrigger.Protect(name="frozen", operation=pgtrigger.Update)]

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def freeze(cls, charts: Charts) -> Self:
        data = charts.to_json()
        frozen = cls(hashlib.sha256(canonical(data)).hexdigest(), data)
        cls.objects.bulk_create([frozen], ignore_conflicts=True)
        return frozen


@lru_cache(maxsize=256)
def stored_charts(digest: str) -> Charts:
    return read_charts(ChartSet.objects.get(pk=digest).data)
