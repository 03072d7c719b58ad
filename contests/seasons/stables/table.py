"""Stables earn the points of the seats that they filled, wherever the eaters go afterwards."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from charts.queries import compiled
from charts.sheets.writing import Rows
from contests.models import Entry
from contests.seasons.models import Season
from contests.seasons.stables.models import Stable, StableSeat
from contests.seasons.stables.models.stable import shown_in
from contests.seasons.standings import (
    Result,
    Standings,
    by_season,
    every_table,
    scored,
    standings,
    tabulate,
)
from roster.models import League


def stable_standings(season: Season, eaters: Standings | None = None) -> Standings:
    """`eaters` spares working out the season's own table again."""
    return next(_tables([(season, eaters or standings(season))]))


def _tables(seasons: Sequence[tuple[Season, Standings]]) -> Iterator[Standings]:
    """The stables' table for each season and its eaters' table, in three queries for them all."""
    seats = by_season(_seats([season.pk for season, _ in seasons]))
    finals = by_season(_finals([s.pk for s, _ in seasons if s.final_scores and not s.under_way]))
    stables = shown_in(*(season for season, _ in seasons))
    for season, eaters in seasons:
        earned = [result for row in eaters.rows for result in row.results]
        in_final = scored(season.points, [row[1:] for row in finals[season.pk]])
        earned += [result._replace(round=eaters.rounds + 1) for result in in_final]
        filled_by = {(contest, eater): stable for _, contest, eater, stable in seats[season.pk]}
        yield _table(earned, filled_by, {s.pk: s for s in stables if s.season is season})


def _table(
    earned: list[Result], filled_by: dict[tuple[int, int], int], stables: dict[int, Stable]
) -> Standings:
    results = [
        result._replace(key=stable)
        for result in sorted(earned, key=lambda result: result.round)
        if (stable := filled_by.get((result.contest, result.key)))
    ]
    table = tabulate({pk: stable.name for pk, stable in stables.items()}, results)
    for row in table.rows:
        row.manager, row.colour = stables[row.key].manager_name, stables[row.key].colour
    return table


@compiled
def _seats(seasons: Collection[int]) -> QuerySet[StableSeat, tuple[int, int, int, int]]:
    seats = StableSeat.objects.filter(stable__season__in=seasons).order_by("stable__season")
    return seats.values_list("stable__season", "entry__contest", "entry__eater", "stable")


@compiled
def _finals(seasons: Collection[int]) -> QuerySet[Entry, tuple[Any, ...]]:
    entries = Entry.objects.results().filter(
        contest__fixture__season__in=seasons, contest__fixture__is_final=True
    )
    season = "contest__fixture__season"
    return entries.order_by(season, "seat").values_list(season, "contest", "eater", "place")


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
    for batch in map(list, every_table(league.seasons.filter(has_stables=True).in_order())):
        for (season, _), table in zip(batch, _tables(batch), strict=True):
            yield from ([season.name, row.place, row.name, row.points_text] for row in table.rows)
