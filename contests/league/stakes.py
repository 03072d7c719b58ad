"""What a contest that is still to be decided means for its season."""

from dataclasses import dataclass
from typing import NamedTuple

from contests.history.events import past_winners, record_holders
from contests.models import Entry
from contests.seasons.models import Fixture
from contests.seasons.points import format_points, points_table
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import Standing, Standings, standings


class Lead(NamedTuple):
    first: Standing
    second: Standing
    gap: str
    """Empty when they are level on points."""


@dataclass(frozen=True)
class Stakes:
    holders: list[Entry]
    earlier: list[Entry]
    record: list[Entry]
    for_a_win: int
    eaters: Lead | None
    stables: Lead | None


def stakes(fixture: Fixture) -> Stakes:
    season, winners = fixture.season, past_winners(fixture)
    holders = [entry for entry in winners if entry.contest_id == winners[0].contest_id]
    table = standings(season)
    return Stakes(
        holders=holders,
        earlier=winners[len(holders) :],
        record=record_holders(fixture.contest),
        for_a_win=points_table(season.points, is_major=fixture.is_major)[0],
        eaters=None if fixture.is_final else _lead(table),
        stables=_lead(stable_standings(season, table)) if scores_for_stables(fixture) else None,
    )


def scores_for_stables(fixture: Fixture) -> bool:
    return fixture.season.has_stables and (fixture.season.final_scores or not fixture.is_final)


def _lead(table: Standings) -> Lead | None:
    if not table.leaders or len(table.rows) < 2:
        return None
    first, second = table.rows[:2]
    gap = first.points - second.points
    return Lead(first, second, format_points(gap) if gap else "")
