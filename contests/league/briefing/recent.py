"""A league's latest contests, and all of one season's, read in two queries."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from contests.league.briefing import queries
from contests.models import Contest, Stage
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
        asked = {"contest": contest.pk, "league": league.pk, "season": season, "latest": LATEST}
        self.others = [Held(*row) for row in queries.rows(queries.CONTESTS, **asked)]
        ended = [each for each in self.others if each.stage == Stage.FINISHED]
        self.finished = sorted(ended, key=lambda each: (each.ended_at, each.pk))
        """In the order played."""
        self.latest = self.finished[-LATEST:]
        """With none missing between them."""
        self.in_season = [each for each in self.others if season and each.season == season]
        self.seats = self._seats(contest)
        """By contest and eater. Outside the season, only those of this contest's eaters."""
        self.fresh: dict[int, int | None] = {}
        """Contests whose results someone who is watching may have missed, with their seasons."""
        if league.last_live_finish and league.last_live_finish > (since := stale_before()):
            live = played_live().filter(league=league, ended_at__gt=since)
            self.fresh = dict(live.values_list("pk", "fixture__season"))

    def _seats(self, contest: Contest) -> dict[int, dict[int, Seat]]:
        begun = {each.pk for each in self.others if each.stage in {Stage.RUNNING, Stage.FINISHED}}
        seats: dict[int, dict[int, Seat]] = defaultdict(dict)
        for row in queries.rows(
            queries.SEATS,
            contests=[contest.pk, *begun],
            eaters=[entry.eater_id for entry in contest.field],
            whole=[contest.pk, *(each.pk for each in self.in_season)],
        ):
            seats[row[0]][row[1]] = Seat(*row)
        return seats

    def has_fresh_result(self, eater: int) -> bool:
        return any(eater in self.seats[pk] for pk in self.fresh)
