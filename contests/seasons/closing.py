"""A season closes when it has nothing left to play, and that names its champions."""

from datetime import datetime

from django.db.models import Max

from contests.models import Entry
from contests.seasons.models import Champion, Season
from contests.seasons.signals import season_closed
from contests.seasons.standings import Standings, standings


def close_or_reopen(season: Season) -> None:
    """Bring the season's closing into line with its contests, inside its league's write.

    It depends on the results alone, so it can be repeated, as it is after a void.
    """
    is_over = not season.fixtures.unplayed().exists()
    if season.under_way and not is_over:
        return
    season.closed_at = _last_ending(season) if is_over else None
    season.save(update_fields=["closed_at"])
    season.champions.all().delete()
    if is_over:
        name_champions(season)
        season_closed.send(Season, season=season)
    else:
        season.awards.all().delete()


def name_champions(season: Season, table: Standings | None = None) -> None:
    """For a closed season that has none. `table` spares working out its standings again."""
    if not season.is_partial:
        champions = _winners_of_final(season) or _leaders(season, table or standings(season))
        Champion.objects.bulk_create(champions)


def _last_ending(season: Season) -> datetime:
    ended: datetime | None = season.fixtures.aggregate(at=Max("contest__ended_at"))["at"]
    return ended or season.made_at


def _winners_of_final(season: Season) -> list[Champion]:
    winners = Entry.objects.results().filter(
        contest__fixture__season=season, contest__fixture__is_final=True, place=1
    )
    return [
        Champion(season=season, eater_id=entry.eater_id, name_in_final=entry.name)
        for entry in winners.order_by("seat")
    ]


def _leaders(season: Season, table: Standings) -> list[Champion]:
    return [Champion(season=season, eater_id=row.key) for row in table.leaders]
