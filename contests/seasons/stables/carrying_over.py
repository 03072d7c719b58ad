"""What stables bring from the season before: themselves, their keepers and their order."""

from collections import defaultdict
from math import inf

from charts.pieces.faults import Fault, RuleError
from contests.luck import LUCK
from contests.seasons.models import Season
from contests.seasons.stables.models import Holding, LeagueStable, Stable
from contests.seasons.stables.table import stable_standings
from roster.models import Eater


def season_before(season: Season) -> Season | None:
    """The league's last season that had stables in it."""
    earlier = season.league.seasons.own().filter(pk__lt=season.pk, stables__isnull=False)
    return earlier.order_by("-pk").first()


def enter_season(season: Season, league_stable: LeagueStable) -> Stable:
    manager = league_stable.manager
    stable = season.stables.create(
        league_stable=league_stable, name=league_stable.name, manager=manager
    )
    if manager:
        stable.ever_run_by.add(manager.user_id)
    return stable


def carry_stables_over(season: Season) -> None:
    """Enter last season's stables in a new one, and put their eaters in its pool."""
    if not (before := season_before(season)):
        return
    lasting = LeagueStable.objects.filter(seasons__season=before).select_related("manager")
    if (count := len(lasting)) > season.field_size:
        message = f"The league has {count} stables, and each needs a seat."
        raise RuleError(Fault(message, column="field_size"))
    for league_stable in lasting.order_by("pk"):
        enter_season(season, league_stable)
    season.eaters.add(*before.holdings.filter(eater__retired=False).values_list("eater", flat=True))


def could_keep(season: Season) -> dict[int, list[Eater]]:
    """By the id of each `LeagueStable`, its eaters of last season who can still eat in this one."""
    held = Holding.objects.filter(season=season_before(season), eater__in=season.eaters.active())
    eaters = defaultdict(list)
    for holding in held.select_related("stable", "eater"):
        eaters[holding.stable.league_stable_id].append(holding.eater)
    return eaters


def worst_first(season: Season) -> list[Stable]:
    """The first round's order. New stables go first, and lots part any that were level."""
    places = {}
    if before := season_before(season):
        lasting = dict(before.stables.values_list("pk", "league_stable"))
        places = {lasting[row.key]: row.place for row in stable_standings(before).rows}
    stables = list(season.stables.all())
    LUCK.shuffle(stables)
    return sorted(stables, key=lambda stable: -places.get(stable.league_stable_id, inf))
