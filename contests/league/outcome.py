"""What a finished contest did to its season's tables, as they stood when it ended."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from charts.queries import compiled
from contests.league.stakes import scores_for_stables
from contests.models import Contest, Entry, Stage
from contests.seasons.models import Fixture
from contests.seasons.points import format_points
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import Standing, Standings, standings, tabulate
from contests.typed.display import by_place


class Move(NamedTuple):
    row: Standing
    """As it was just after the contest."""
    earned: str


@dataclass(frozen=True)
class Outcome:
    eaters: list[tuple[Entry, Move | None]]
    """In finishing order. Exhibitions and finals move no eater."""
    stables: list[Move]
    next_contest: Contest | None


def outcome(contest: Contest, fixture: Fixture | None) -> Outcome:
    entries = by_place(contest.field)
    eaters, stables = {}, {}
    if fixture:
        table = standings(fixture.season)
        eaters = _moves(table, contest)
        if scores_for_stables(fixture):
            stables = _moves(stable_standings(fixture.season, table), contest)
    return Outcome(
        eaters=[(entry, eaters.get(entry.eater_id)) for entry in entries],
        stables=list(stables.values()),
        next_contest=_next_contest(fixture) if fixture else None,
    )


def _moves(table: Standings, contest: Contest) -> dict[int, Move]:
    """In the table's order at the time. Empty if the contest did not count in it."""
    results = sorted((r for row in table.rows for r in row.results), key=lambda r: r.round)
    if not (here := [result for result in results if result.contest == contest.pk]):
        return {}
    rows = {row.key: row for row in table.rows}
    then = tabulate(
        {key: row.name for key, row in rows.items()},
        [result for result in results if result.round <= here[0].round],
    )
    moves = {}
    for row in then.rows:
        row.manager, row.colour = rows[row.key].manager, rows[row.key].colour
        earned = sum(result.points for result in row.results if result.contest == contest.pk)
        moves[row.key] = Move(row, format_points(earned))
    return moves


def _next_contest(fixture: Fixture) -> Contest | None:
    """The one that was played after it, or else the first that is still to play."""
    return next(iter(_after(fixture.season_id, fixture.contest.ended_at)), None)


@compiled
def _after(season: int, ended_at: datetime | None) -> QuerySet[Contest]:
    contests = Contest.objects.filter(
        Q(ended_at=None) | Q(stage=Stage.FINISHED, ended_at__gt=ended_at), fixture__season=season
    )
    played_first = F("ended_at").asc(nulls_last=True)
    return contests.order_by(played_first, "fixture__is_final", "starts_at", "pk")[:1]
