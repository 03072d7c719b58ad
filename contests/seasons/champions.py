"""Who won a season: the winner of its final, or without one the leader."""

from dataclasses import dataclass

from contests.models import Entry
from contests.seasons.models import Season
from contests.seasons.standings import Standings, standings
from roster.models import Eater


@dataclass(frozen=True)
class Champion:
    eater_id: int
    name: str
    by_final: bool


def champions(season: Season, table: Standings | None = None) -> list[Champion]:
    """Nobody, while the season (from `with_progress`) is under way. A void final is no final."""
    if season.under_way:
        return []
    winners = Entry.objects.results().filter(
        contest__fixture__season=season, contest__fixture__is_final=True, place=1
    )
    if found := winners.order_by("seat").values_list("eater", "eater__name"):
        return [Champion(pk, name, by_final=True) for pk, name in found]
    leaders = (table or standings(season)).leaders
    return [Champion(row.key, row.name, by_final=False) for row in leaders]


def titles(eater: Eater) -> list[Season]:
    played = Season.objects.filter(pk__in=eater.entries.values("contest__fixture__season"))
    finals = Entry.objects.results().filter(contest__fixture__is_final=True, place=1)
    won = finals.filter(eater=eater).values("contest__fixture__season")
    decided = finals.filter(contest__league=eater.league_id).values("contest__fixture__season")
    hopes = played.filter(pk__in=won) | played.exclude(pk__in=decided)
    seasons = hopes.with_progress().select_related("league").order_by("pk")
    return [s for s in seasons if any(each.eater_id == eater.pk for each in champions(s))]
