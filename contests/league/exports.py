"""A league's results and standings as CSV."""

from collections import Counter, defaultdict
from typing import Any

from charts.pieces.amount import format_amount
from charts.sheets.writing import Rows
from contests.models import Entry
from contests.models.contest import ContestQuerySet
from contests.seasons.points import format_points, points_for, points_table
from contests.seasons.standings import standings
from roster.models import League

RESULTS = (
    "contest_id,contest,date,food,unit,minutes,place,eater,total,status,season,points,stable,source"
)
_CONTESTS_AT_A_TIME = 250


def result_rows(contests: ContestQuerySet) -> Rows:
    yield RESULTS.split(",")
    ids = list(contests.finished().values_list("pk", flat=True))
    for start in range(0, len(ids), _CONTESTS_AT_A_TIME):
        batch = ids[start : start + _CONTESTS_AT_A_TIME]
        fields: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        entries = Entry.objects.filter(contest__in=batch).order_by("place", "seat")
        for pk, *entry in entries.values_list(
            "contest", "place", "name", "total", "status", "stable"
        ):
            fields[pk].append(tuple(entry))
        rows = (
            contests.finished()
            .filter(pk__in=batch)
            .values_list(
                *("pk", "name", "date", "food_name", "unit", "minutes", "year_only", "source"),
                *("fixture__season__name", "fixture__season__points", "fixture__is_final"),
                *("fixture__is_major", "fixture__season__final_scores"),
            )
        )
        for *about, year_only, source, season, usual, is_final, is_major, final_scores in rows:
            about[2] = about[2].year if year_only else about[2]
            table = points_table(usual, is_major=is_major)
            level = Counter(place for place, *_ in fields[about[0]])
            for place, name, total, status, stable in fields[about[0]]:
                at_stake = season and (not is_final or (final_scores and stable))
                points = format_points(points_for(table, place, level[place])) if at_stake else ""
                result = [place, name, format_amount(total), status]
                yield [*about, *result, season, points, stable, source]


def standing_rows(league: League) -> Rows:
    yield ["season", "place", "eater", "points", "contests", "wins"]
    for season in league.seasons.order_by("pk"):
        for row in standings(season).rows:
            yield [season.name, row.place, row.name, row.points_text, len(row.results), row.wins]
