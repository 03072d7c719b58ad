"""Stables earn their eaters' points."""

from dataclasses import replace

from charts.sheets.writing import Rows
from contests.seasons.models import Season
from contests.seasons.standings import Standings, standings, tabulate
from roster.models import League


def stable_standings(season: Season, eaters: Standings | None = None) -> Standings:
    """`eaters` spares working out the season's own table again."""
    eaters = eaters or standings(season)
    owners = dict(season.signings.values_list("eater", "stable"))
    results = [
        replace(result, key=owners[row.key])
        for row in eaters.rows
        if row.key in owners
        for result in row.results
    ]
    results.sort(key=lambda result: result.round)
    return tabulate(dict(season.stables.values_list("pk", "name")), results)


def stable_rows(league: League) -> Rows:
    yield ["season", "place", "stable", "points"]
    for season in league.seasons.filter(has_stables=True).order_by("pk"):
        for row in stable_standings(season).rows:
            yield [season.name, row.place, row.name, row.points_text]
