"""Stables earn the points of the seats that they filled, wherever the eaters go afterwards."""

from dataclasses import replace

from charts.sheets.writing import Rows
from contests.models import Entry
from contests.seasons.models import Season
from contests.seasons.stables.models import Stable, StableSeat
from contests.seasons.standings import Result, Standings, scored, standings, tabulate
from roster.models import League

_SHOWN = (
    "season",
    "name",
    "points",
    "league_stable__colour",
    "manager__user__username",
    "run_by__username",
)


def stable_standings(season: Season, eaters: Standings | None = None) -> Standings:
    """`eaters` spares working out the season's own table again."""
    eaters = eaters or standings(season)
    seats = StableSeat.objects.filter(stable__season=season)
    filled_by = {
        (contest, eater): stable
        for contest, eater, stable in seats.values_list("entry__contest", "entry__eater", "stable")
    }
    earned = [result for row in eaters.rows for result in row.results]
    if season.final_scores and not season.under_way:
        earned += _in_the_final(season, eaters.rounds + 1)
    results = [
        replace(result, key=stable)
        for result in sorted(earned, key=lambda result: result.round)
        if (stable := filled_by.get((result.contest, result.key)))
    ]
    stables = season.stables.shown().only(*_SHOWN).in_bulk()
    table = tabulate({pk: stable.name for pk, stable in stables.items()}, results)
    for row in table.rows:
        row.manager, row.colour = stables[row.key].manager_name, stables[row.key].colour
    return table


def _in_the_final(season: Season, number: int) -> list[Result]:
    entries = Entry.objects.results().filter(
        contest__fixture__season=season, contest__fixture__is_final=True
    )
    results = scored(season.points, entries.values_list("contest", "eater", "place"))
    return [replace(result, round=number) for result in results]


def store_places(season: Season, eaters: Standings | None = None) -> None:
    """Record where each stable of a closed season finished, and who ran it to the end."""
    rows = {row.key: row for row in stable_standings(season, eaters).rows}
    stables = list(season.stables.select_related("manager"))
    for stable in stables:
        if stable.points is None:  # A void, perhaps years later, does not change who ran it.
            stable.run_by_id = stable.manager.user_id if stable.manager else None
        row = rows[stable.pk]
        is_placed = row.results and not season.is_partial
        stable.place, stable.points = row.place if is_placed else None, float(row.points)
    stored = ["run_by", "place", "points"]
    Stable.objects.bulk_create(
        stables, update_conflicts=True, update_fields=stored, unique_fields=["pk"]
    )


def stable_rows(league: League) -> Rows:
    yield ["season", "place", "stable", "points"]
    for season in league.seasons.filter(has_stables=True).in_order():
        for row in stable_standings(season).rows:
            yield [season.name, row.place, row.name, row.points_text]
