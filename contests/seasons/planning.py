"""Making a season, changing its rules, and deleting it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from charts.contents import LoadedFood
from charts.differences import between
from charts.pieces.faults import Fault, RuleError
from contests import seating
from contests.engine.setup import SMALLEST_FIELD
from contests.models import Contest, Stage
from contests.naming import automatic_name
from contests.seasons.lineups import choose_eaters, plan_fields
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.models import Draft
from contests.seasons.stables.strategy import usual_starts
from contests.seasons.timers import resume_timers, set_timer
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Eater, User
from roster.notify import ACCESS, notify
from roster.writes import league_write

RULES = ["name", "field_size", "final_size", "points", "starts_itself"]
"""What a host can change after making a season."""


@dataclass(frozen=True)
class Calendar:
    foods: Sequence[LoadedFood]
    first: datetime
    """In the league's zone. Adding days to it keeps the hour on the clock, summer or winter."""
    every: timedelta
    final: LoadedFood | None = None


def make_season(
    season: Season,
    calendar: Calendar,
    eater_count: int,
    by: User | None,
    draft: Draft | None = None,
) -> Season:
    league = season.league
    with league_write(league):
        _check_name(season)
        for food in [*calendar.foods, *filter(None, [calendar.final])]:
            if league.eaters.active().rated_for(food).count() < SMALLEST_FIELD:
                raise RuleError(f"Fewer than two eaters are rated for {food.name}.")
        season.has_stables = draft is not None
        season.save()
        if draft:
            draft.season = season
            draft.starts_each = draft.starts_each or usual_starts(
                len(calendar.foods), draft.eaters_each
            )
            draft.save()
            eater_count = max(eater_count, season.field_size * draft.eaters_each)
        season.eaters.set(
            choose_eaters(league, calendar.foods, calendar.final, eater_count, season.field_size)
        )
        _fill_calendar(season, calendar, by)
        plan_fields(season)
        log(league, by, "made", f"the season {season.name}")
    return season


def _fill_calendar(season: Season, calendar: Calendar, by: User | None) -> None:
    for number, food in enumerate([*calendar.foods, *filter(None, [calendar.final])]):
        is_final = number == len(calendar.foods)
        when = calendar.first + number * calendar.every
        name = season.final_name if is_final else automatic_name(food.name, number + season.pk)
        contest = Contest(league=season.league, name=name, made_by=by, eat_off=is_final)
        contest.date, contest.starts_at = when.date(), when
        seating.schedule(contest, food, None)
        set_timer(Fixture(contest=contest, season=season, is_final=is_final))


def _check_name(season: Season) -> None:
    if season.league.seasons.filter(name__iexact=season.name).exclude(pk=season.pk).exists():
        raise RuleError(Fault("The league already has a season with this name.", column="name"))


def points_are_fixed(season: Season) -> bool:
    """A void does not thaw them, or a host could rewrite the table after seeing a result."""
    return season.fixtures.filter(contest__entries__total__isnull=False).exists()


def _described(season: Season) -> dict[str, str]:
    return {
        "name": season.name,
        "points": season.points_text,
        "field size": str(season.field_size),
        "finalists": str(season.final_size),
        "starts by itself": "yes" if season.starts_itself else "no",
    } | {f"eater {name}": "in the season" for name in season.eaters.values_list("name", flat=True)}


def change_season(season: Season, eaters: Sequence[Eater], by: User) -> None:
    """Save the season's changed rules, with these eaters."""
    with season_write(season) as was:
        before, cast = _described(was), set(was.eaters.all())
        _check_change(season, was, dropped=cast - set(eaters))
        season.save(update_fields=RULES)
        season.eaters.set(eaters)
        season.dropped.add(*cast - set(eaters))
        season.dropped.remove(*eaters)
        if season.starts_itself and not was.starts_itself:
            resume_timers(season.fixtures.all())
        elif not season.starts_itself:
            season.fixtures.update(due_at=None, start_error="")
        if cast != set(eaters) or season.field_size != was.field_size:
            plan_fields(season)
        if edits := between(before, _described(season)):
            log(season.league, by, "changed", f"the season {season.name}", edits, season.pk)


def _check_change(season: Season, was: Season, dropped: set[Eater]) -> None:
    _check_name(season)
    if season.points != was.points and points_are_fixed(season):
        message = f"A contest has counted, so the points stay {was.points_text}."
        raise RuleError(Fault(message, column="points"))
    if (stables := season.stables.count()) > season.field_size:
        raise RuleError(Fault(f"Each of the {stables} stables needs a seat.", column="field_size"))
    if signing := season.signings.filter(eater__in=dropped).first():
        message = f"{signing.eater.name} eats for {signing.stable.name}, so stays in the season."
        raise RuleError(Fault(message, column="eaters"))


def delete_season(season: Season, by: User) -> None:
    with season_write(season):
        if season.fixtures.exclude(contest__stage=Stage.SCHEDULED).exists():
            raise RuleError("A contest of this season has been locked, so it stays on record.")
        Contest.objects.filter(fixture__season=season).delete()
        season.delete()
        notify(ACCESS, season.league_id)
        log(season.league, by, "deleted", f"the season {season.name}")
