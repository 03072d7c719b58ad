"""A closed season, looked back on."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from charts.queries import compiled
from contests.history.results import PLAYED
from contests.models import Contest, Entry
from contests.seasons.models import Award, Season
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import Standing, Standings, standings

TOP_EATERS = 5


class Round(NamedTuple):
    contest: Contest
    winners: list[Entry]
    broke_record: bool


@dataclass(frozen=True)
class Review:
    awards: list[tuple[Award.Kind, list[Award]]]
    table: Standings
    top_eaters: list[Standing]
    stables: Standings | None
    rounds: list[Round]


def review(season: Season) -> Review:
    table = standings(season)
    awards = _awards(season.pk)
    by_kind = [(kind, [each for each in awards if each.kind == kind]) for kind in Award.Kind]
    return Review(
        awards=[(kind, winners) for kind, winners in by_kind if winners],
        table=table,
        top_eaters=[row for row in table.rows if row.results and row.place <= TOP_EATERS],
        stables=stable_standings(season, table) if season.has_stables else None,
        rounds=_rounds(season),
    )


def _rounds(season: Season) -> list[Round]:
    rounds = []
    for contest, group in groupby(_winners(season.pk), lambda entry: entry.contest):
        winners, mark = list(group), contest.record_to_beat
        rounds.append(Round(contest, winners, mark is not None and (winners[0].total or 0) > mark))
    return rounds


@compiled
def _awards(season: int) -> QuerySet[Award]:
    awards = Award.objects.filter(season=season).standing()
    return awards.select_related("eater", "user", "contest").order_by("pk")


@compiled
def _winners(season: int) -> QuerySet[Entry]:
    entries = Entry.objects.results().filter(contest__fixture__season=season, place=1)
    return entries.select_related("contest__fixture").order_by(*PLAYED, "seat")
