"""Stables earn the points of the seats that they filled, wherever the eaters go afterwards."""

from dataclasses import replace

from charts.sheets.writing import Rows
from contests.seasons.models import Season
from contests.seasons.stables.models import StableSeat
from contests.seasons.standings import Standings, standings, tabulate
from roster.models import League


def stable_standings(season: Season, eaters: Standings | None = None) -> Standings:
    """`eaters` spares working out the season's own table again."""
    eaters = eaters or standings(season)
    seats = StableSeat.objects.filter(stable__season=season)
    filled_by = {
        (contest, eater): stable
        for contest, eater, stable in seats.values_list("entry__contest", "entry__eater", "stable")
    }
    results = [
        replace(result, key=stable)
        for row in eaters.rows
        for result in row.results
        if (stable := filled_by.get((result.contest, row.key)))
    ]
    results.sort(key=lambda result: result.round)
    return tabulate(dict(season.stables.values_list("pk", "name")), results)


def stable_rows(league: League) -> Rows:
    yield ["season", "place", "stable", "points"]
    for season in league.seasons.filter(has_stables=True).order_by("pk"):
        for row in stable_standings(season).rows:
            yield [season.name, row.place, row.name, row.points_text]
