"""A league's results and standings as CSV."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from itertools import chain
from typing import Any

from django.db.models import Exists, OuterRef

from charts.pieces.amount import format_amount
from charts.sheets.writing import Rows, list_in_a_cell
from contests.models import Entry
from contests.models.contest import ContestQuerySet
from contests.seasons.models import Season
from contests.seasons.points import format_points, points_for, points_table
from contests.seasons.standings import every_table
from roster.models import League

RESULTS = (
    "contest_id,contest,date,food,unit,minutes,place,eater,total,status,season,points,stable,"
    "source,kind,season_points,whole_season,eater_now,without_a_start"
)
"""The columns after `source` let an import rebuild each season's tables."""
MAJOR, FINAL, REENACTMENT = "major", "final", "replay"
_CONTESTS_AT_A_TIME = 250


def league_result_rows(league: League) -> Rows:
    whole = league.seasons.filter(is_partial=False).exclude(closed_at=None)
    names = set(whole.values_list("name", flat=True))
    return result_rows(league.contests.filter(reenacts=None), names, _without_a_start(league))


def result_rows(
    contests: ContestQuerySet,
    whole_seasons: Container[str] = (),
    without_a_start: Mapping[str, list[str]] | None = None,
) -> Rows:
    """`whole_seasons` are over, and have all their contests among these."""
    yield RESULTS.split(",")
    unlisted = dict(without_a_start or {})
    ids = list(contests.finished().values_list("pk", flat=True))
    for start in range(0, len(ids), _CONTESTS_AT_A_TIME):
        batch = ids[start : start + _CONTESTS_AT_A_TIME]
        fields: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        entries = Entry.objects.filter(contest__in=batch).order_by("place", "seat")
        for pk, *entry in entries.values_list(
            "contest", "place", "name", "total", "status", "stable", "eater__name"
        ):
            fields[pk].append(tuple(entry))
        rows = (
            contests.finished()
            .filter(pk__in=batch)
            .values_list(
                *("pk", "name", "date", "food_name", "unit", "minutes", "year_only", "source"),
                *("fixture__season__name", "fixture__season__points", "fixture__is_final"),
                *("fixture__is_major", "fixture__season__final_scores", "reenacts"),
            )
        )
        for row in rows:
            *about, year_only, source, season, usual, is_final, is_major, final_scores, real = row
            about[2] = about[2].year if year_only else about[2]
            table = points_table(usual, is_major=is_major)
            level = Counter(place for place, *_ in fields[about[0]])
            kind = FINAL if is_final else MAJOR if is_major else REENACTMENT if real else ""
            is_whole = "yes" if season in whole_seasons else "no"
            rules = [kind, _points_text(usual), is_whole] if season else [kind, "", ""]
            for place, name, total, status, stable, name_now in fields[about[0]]:
                at_stake = season and (not is_final or (final_scores and stable))
                points = format_points(points_for(table, place, level[place])) if at_stake else ""
                result = [place, name, format_amount(total), status, season, points, stable]
                others = list_in_a_cell(unlisted.pop(season)) if season in unlisted else ""
                yield [*about, *result, source, *rules, name_now * (name_now != name), others]


def _points_text(points: list[int]) -> str:
    """With spaces, since a spreadsheet would make a date of 10-8-6."""
    return " ".join(map(str, points))


def _without_a_start(league: League) -> dict[str, list[str]]:
    """By season, the eaters who are in its table although they have no result there."""
    starts = Entry.objects.results().filter(
        eater=OuterRef("eater"),
        contest__fixture__season=OuterRef("season"),
        contest__fixture__is_final=False,
    )
    members = Season.eaters.through.objects.filter(~Exists(starts), season__league=league)
    names = defaultdict(list)
    for season, name in members.order_by("eater__key").values_list("season__name", "eater__name"):
        names[season].append(name)
    return names


def standing_rows(league: League) -> Rows:
    yield ["season", "place", "eater", "points", "contests", "wins"]
    for season, table in chain.from_iterable(every_table(league.seasons.in_order())):
        for row in table.rows:
            yield [season.name, row.place, row.name, row.points_text, len(row.results), row.wins]
