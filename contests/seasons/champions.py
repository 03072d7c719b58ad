"""Who won a season: the winner of its final, or without one the leader."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.db.models import Exists, Max, OuterRef

from contests.models import Entry, Stage
from contests.seasons.models import Fixture, Season
from contests.seasons.standings import standings
from roster.models import Eater


@dataclass(frozen=True)
class Champion:
    eater_id: int
    name: str
    by_final: bool
    void_final: int | None = None
    """The id of the final that was voided, if that is why the leader is champion."""


def champions(season: Season) -> list[Champion]:
    return champions_of([season])[season.pk]


def champions_of(seasons: Iterable[Season]) -> dict[int, list[Champion]]:
    """By season, from `with_progress`. One under way has none, and a void final is no final."""
    over = {season.pk: season for season in seasons if not season.under_way}
    found: dict[int, list[Champion]] = defaultdict(list)
    finals = Entry.objects.results().filter(
        contest__fixture__season__in=over, contest__fixture__is_final=True, place=1
    )
    for pk, eater, name in finals.order_by("seat").values_list(
        "contest__fixture__season", "eater", "name"
    ):
        found[pk].append(Champion(eater, name, by_final=True))
    undecided = Fixture.objects.filter(season__in=over.keys() - found.keys())
    changes = undecided.values_list("season").annotate(Max("contest__touched_at"))
    leaders = [(pk, eater) for pk, changed in changes for eater in _leaders(over[pk], changed)]
    eaters = Eater.objects.only("name").in_bulk({eater for _, eater in leaders})
    voids = undecided.filter(is_final=True, contest__stage=Stage.VOID)
    void_finals = dict(voids.values_list("season", "contest"))
    for pk, eater in leaders:
        name = eaters[eater].name
        found[pk].append(Champion(eater, name, by_final=False, void_final=void_finals.get(pk)))
    return found


@lru_cache(maxsize=4096)
def _leaders(season: Season, _changed: datetime) -> list[int]:
    """A long career spans many seasons, and a finished one changes only if a contest is voided."""
    return [row.key for row in standings(season).leaders]


def titles(eater: Eater) -> list[Season]:
    played = Fixture.objects.filter(contest__entries__eater=eater).values("season")
    finals = Fixture.objects.filter(is_final=True, contest__stage=Stage.FINISHED)
    lost = finals.exclude(contest__in=eater.entries.filter(place=1).values("contest"))
    possible = Season.objects.filter(pk__in=played).exclude(
        Exists(lost.filter(season=OuterRef("pk")))
    )
    seasons = list(possible.with_progress().order_by("pk"))
    found = champions_of(seasons)
    won = [s for s in seasons if any(each.eater_id == eater.pk for each in found[s.pk])]
    for season in won:
        season.league = eater.league
    return won
