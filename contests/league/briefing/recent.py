"""A league's latest contests, and all of one season's, read in two queries."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from contests.models import Contest, Entry, Stage
from contests.spoilers.live_results import played_live, stale_before

LATEST = 60
"""Streaks, rivalries and the holders of events are looked for in this many contests."""


class Held(NamedTuple):
    """A contest, at any stage."""

    pk: int
    name: str
    stage: str
    ended_at: datetime | None
    season: int | None
    is_final: bool | None
    is_major: bool | None
    series: UUID | None


class Seat(NamedTuple):
    contest: int
    eater: int
    place: int | None
    name: str
    stable: int | None


class Recent:
    def __init__(self, contest: Contest, season: int | None) -> None:
        league = contest.league
        columns = (
            *("pk", "name", "stage", "ended_at", "fixture__season"),
            *("fixture__is_final", "fixture__is_major", "fixture__series"),
        )
        contests = Contest.objects.filter(league=league, reenacts=None)
        latest = contests.filter(stage=Stage.FINISHED).over().values_list(*columns)[:LATEST]
        current = Q(stage=Stage.RUNNING) | (Q(fixture__season=season) if season else Q())
        rows = latest.union(contests.filter(current).values_list(*columns))
        self.others = [Held(*row) for row in rows if row[0] != contest.pk and row[2] != Stage.VOID]
        ended = [each for each in self.others if each.stage == Stage.FINISHED]
        self.finished = sorted(ended, key=lambda each: (each.ended_at, each.pk))
        """In the order played."""
        self.latest = self.finished[-LATEST:]
        """With none missing between them."""
        self.in_season = [each for each in self.others if season and each.season == season]
        self.seats = self._seats([entry.eater_id for entry in contest.field])
        """By contest and eater. Outside the season, only those of this contest's eaters."""
        self.fresh: set[int] = set()
        """Contests whose results someone who is watching may have missed."""
        if league.last_live_finish and league.last_live_finish > (since := stale_before()):
            live = played_live().filter(league=league, ended_at__gt=since)
            self.fresh = set(live.values_list("pk", flat=True))

    def _seats(self, eaters: list[int]) -> dict[int, dict[int, Seat]]:
        begun = {each.pk for each in self.others if each.stage in {Stage.RUNNING, Stage.FINISHED}}
        whole = [each.pk for each in self.in_season if each.pk in begun]
        entries = Entry.objects.filter(
            Q(eater__in=eaters) | Q(contest__in=whole), contest__in=begun
        )
        seats: dict[int, dict[int, Seat]] = defaultdict(dict)
        for row in entries.values_list("contest", "eater", "place", "name", "for_stable__stable"):
            seats[row[0]][row[1]] = Seat(*row)
        return seats

    def has_fresh_result(self, eater: int) -> bool:
        return any(eater in self.seats[pk] for pk in self.fresh)
