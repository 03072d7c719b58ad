"""Who sits a season's final, and who is left out of it."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet

from charts.contents import LoadedFood, contents
from charts.queries import compiled
from contests.luck import LUCK
from contests.seasons.models import Fixture, Season
from contests.seasons.standings import Standings, standings
from contests.seating import eaters_rated, why_ineligible
from roster.models import Eater, League


def usual_final(league: League, menu: Sequence[LoadedFood]) -> LoadedFood:
    """The food that most of the league's eaters can enter."""
    rated = eaters_rated(league)
    return max(menu, key=lambda food: rated[food.key])


def finalists(final: Fixture) -> list[int]:
    """The top eaters who can enter it, in seat order. The leader eats last."""
    table = standings(final.season)
    barred = _barred(final.season, final.contest.food_id, table)
    # Lots part those whom no tie-break can; the table lists them by name.
    rows = sorted(table.rows, key=lambda row: (row.place, LUCK.random()))
    return [row.key for row in rows if row.key not in barred][: final.season.final_size][::-1]


def left_out_of_final(season: Season, food_id: int, table: Standings) -> list[str]:
    """Why each eater who is placed high enough for a final on this food cannot sit it."""
    barred = _barred(season, food_id, table)
    able = [row for row in table.rows if row.key not in barred][: season.final_size]
    last_seat = able[-1].place if len(able) == season.final_size else len(table.rows)
    return [barred[r.key] for r in table.rows if r.key in barred and r.place <= last_seat]


def _barred(season: Season, food_id: int, table: Standings) -> dict[int, str]:
    food = contents(season.league.box).foods[food_id]
    return {
        eater.pk: why_ineligible(eater, food) or f"{eater.name} was dropped from the season."
        for eater in _unable(season.pk, [row.key for row in table.rows], food.key)
    }


@compiled
def _unable(season: int, eaters: Sequence[int], food_key: str) -> QuerySet[Eater]:
    dropped = Season.dropped.through.objects.filter(season=season, eater=OuterRef("pk"))
    placed = Eater.objects.filter(pk__in=eaters)
    return placed.exclude(~Exists(dropped), retired=False, ratings__has_key=food_key)
