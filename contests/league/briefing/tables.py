"""The season's points at a contest's first card, and what is still to be won."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from contests.commentary.briefing import PointsTable, Row
from contests.league.briefing.recent import Recent
from contests.league.stakes import scores_for_stables
from contests.models import Stage
from contests.seasons.models import Fixture
from contests.seasons.points import points_table
from contests.seasons.standings import scored


class Tables:
    """They stop short of the first result that someone may have missed."""

    def __init__(self, fixture: Fixture, recent: Recent) -> None:
        self.fixture, self.recent = fixture, recent
        played = [c for c in recent.finished if c.season == fixture.season_id and not c.is_final]
        self._counted = list(takewhile(lambda each: each.pk not in recent.fresh, played))
        self._is_behind = len(self._counted) < len(played)
        self._ahead = [each for each in recent.in_season if each.stage != Stage.FINISHED]
        places = [seat[:3] for each in self._counted for seat in recent.seats[each.pk].values()]
        majors = {each.pk for each in played if each.is_major}
        self._results = scored(fixture.season.points, places, majors)

    def eaters(self) -> PointsTable:
        points: dict[int, Fraction] = defaultdict(Fraction)
        names = {}
        for result in self._results:
            points[result.key] += result.points
            names[result.key] = self.recent.seats[result.contest][result.key].name
        field = self.fixture.contest.field
        names |= {entry.eater_id: entry.name for entry in field}
        table = self._table(names, points, {entry.eater_id: [entry.seat] for entry in field})
        if self.fixture.is_final:
            return replace(table, prizes=())
        wins = (self._prizes(is_major=bool(c.is_major))[0] for c in self._ahead if not c.is_final)
        return replace(table, still_to_win=sum(wins))

    def stables(self, names: Mapping[int, str], seats: Mapping[int, Sequence[int]]) -> PointsTable:
        points: dict[int, Fraction] = defaultdict(Fraction)
        for result in self._results:
            if stable := self.recent.seats[result.contest][result.key].stable:
                points[stable] += result.points
        table = self._table(names, points, seats)
        if not scores_for_stables(self.fixture):
            return replace(table, prizes=())
        # A stable can fill several seats of a final or a typed result, so only the last is sure.
        final_scores = self.fixture.season.final_scores
        is_last = not any(final_scores or not each.is_final for each in self._ahead)
        return replace(table, still_to_win=0 if is_last else None)

    def _prizes(self, *, is_major: bool) -> Sequence[int]:
        return points_table(self.fixture.season.points, is_major=is_major)

    def _table(
        self,
        names: Mapping[int, str],
        points: Mapping[int, Fraction],
        seats: Mapping[int, Sequence[int]],
    ) -> PointsTable:
        rows = [
            Row(name, round(float(points.get(key, 0)), 7), seats.get(key, ()))
            for key, name in names.items()
        ]
        rows.sort(key=lambda row: (-row.points, row.name))
        absent = [row for row in rows if not row.seats][:2]
        rows = [row for row in rows if row.seats or row in absent]
        if self._is_behind:
            return PointsTable(rows[:2], behind_after=len(self._counted))
        return PointsTable(rows, self._prizes(is_major=self.fixture.is_major))
