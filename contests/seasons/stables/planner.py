"""A stable's eaters against the calendar. Only its manager's copy has anything secret in it."""

from collections.abc import Mapping
from dataclasses import dataclass

from contests.models import Contest, Entry, Stage
from contests.seasons.stables.entries import full_plan, starts_left
from contests.seasons.stables.models import Stable
from contests.seasons.stables.outlook import Outlook
from roster.eaters.forecasts import Rated
from roster.models import Eater


@dataclass(frozen=True)
class Option:
    eater: Eater
    rated: Rated | None
    chosen: bool
    suggested: bool
    entry: Entry | None


@dataclass(frozen=True)
class PlannerRow:
    contest: Contest
    is_open: bool
    undecided: bool
    options: list[Option]


@dataclass(frozen=True)
class Planner:
    eaters: list[tuple[Eater, int]]
    """Each with their starts left."""
    rows: list[PlannerRow]


def planner(stable: Stable, chosen: Mapping[int, int] | None) -> Planner:
    """`chosen` is None for anyone but the manager."""
    season = stable.season
    outlook = Outlook(season)
    starts = starts_left(outlook, stable, season.draft.starts_each)
    eaters = [signing.eater for signing in stable.signings.select_related("eater")]
    plan = {} if chosen is None else full_plan(outlook, starts, chosen)
    seats = Entry.objects.filter(for_stable__stable=stable)
    entries = {(entry.contest_id, entry.eater_id): entry for entry in seats}
    rows = []
    for fixture in season.fixtures.regular().in_order():
        food = outlook.forecaster.box.foods[fixture.contest.food_id]
        choice = (chosen or {}).get(fixture.pk)
        options = [
            Option(
                eater,
                None if eater.retired else outlook.forecaster.rated(eater, food),
                chosen=choice == eater.pk,
                suggested=choice != eater.pk == plan.get(fixture.pk),
                entry=entries.get((fixture.pk, eater.pk)),
            )
            for eater in eaters
        ]
        is_open = chosen is not None and fixture.contest.stage == Stage.SCHEDULED
        undecided = not any(option.chosen and option.rated for option in options)
        rows.append(PlannerRow(fixture.contest, is_open, undecided, options))
    return Planner([(eater, starts[eater.pk]) for eater in eaters], rows)
