"""Making a season, changing its rules, and deleting it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction

from charts.contents import Dish, lock
from charts.differences import between
from charts.pieces.faults import Fault, RuleError
from contests import seating
from contests.engine.setup import SMALLEST_FIELD
from contests.models import Contest, Stage
from contests.naming import automatic_name
from contests.seasons.fields import choose_eaters, plan_fields
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.models import Draft
from contests.seasons.stables.strategy import usual_starts
from contests.seasons.starts import set_alarm, wind_up
from roster.log import log
from roster.models import Eater, User


@dataclass(frozen=True)
class Calendar:
    dishes: Sequence[Dish]
    first: datetime
    """In the league's zone. Adding days to it keeps the hour on the clock, summer or winter."""
    every: timedelta
    final: Dish | None = None


@transaction.atomic
def make_season(
    season: Season,
    calendar: Calendar,
    eater_count: int,
    by: User | None,
    draft: Draft | None = None,
) -> Season:
    league = season.league
    lock(league.box)
    if season.form_key and (twin := league.seasons.filter(form_key=season.form_key).first()):
        return twin
    _check_name(season)
    dishes = [*calendar.dishes, *filter(None, [calendar.final])]
    for dish in dishes:
        if league.eaters.active().rated_for(dish).count() < SMALLEST_FIELD:
            raise RuleError(f"Fewer than two eaters are rated for {dish.name}.")
    season.has_stables = draft is not None
    season.save()
    if draft:
        draft.season = season
        draft.starts_each = draft.starts_each or usual_starts(
            len(calendar.dishes), draft.eaters_each
        )
        draft.save()
        eater_count = max(eater_count, season.field_size * draft.eaters_each)
    season.eaters.set(
        choose_eaters(league, calendar.dishes, calendar.final, eater_count, season.field_size)
    )
    for number, dish in enumerate(dishes):
        is_final = number == len(calendar.dishes)
        when = calendar.first + number * calendar.every
        name = season.final_name if is_final else automatic_name(dish.name, number + season.pk)
        contest = Contest(league=league, name=name, date=when.date(), starts_at=when, made_by=by)
        contest.eat_off = is_final
        seating.schedule(contest, dish, None)
        set_alarm(Fixture(contest=contest, season=season, is_final=is_final))
    plan_fields(season)
    log(league, by, "made", f"the season {season.name}")
    return season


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


def stored(season: Season) -> Season:
    if found := season.league.seasons.filter(pk=season.pk).first():
        return found
    raise RuleError("Someone has just deleted this season.")


@transaction.atomic
def change_season(season: Season, eaters: Sequence[Eater], by: User) -> None:
    lock(season.league.box)
    was = stored(season)
    before, cast = _described(was), set(was.eaters.all())
    _check_name(season)
    if season.points != was.points and points_are_fixed(season):
        message = f"A contest has counted, so the points stay {was.points_text}."
        raise RuleError(Fault(message, column="points"))
    if (stables := season.stables.count()) > season.field_size:
        raise RuleError(Fault(f"Each of the {stables} stables needs a seat.", column="field_size"))
    if signing := season.signings.filter(eater__in=cast - set(eaters)).first():
        message = f"{signing.eater.name} eats for {signing.stable.name}, so stays in the season."
        raise RuleError(Fault(message, column="eaters"))
    season.save()
    season.eaters.set(eaters)
    season.dropped.add(*cast - set(eaters))
    season.dropped.remove(*eaters)
    if season.starts_itself and not was.starts_itself:
        wind_up(season.fixtures.all())
    elif not season.starts_itself:
        season.fixtures.update(due_at=None, trouble="")
    if cast != set(eaters) or season.field_size != was.field_size:
        plan_fields(season)
    if edits := between(before, _described(season)):
        log(season.league, by, "changed", f"the season {season.name}", edits, season.pk)


@transaction.atomic
def delete_season(season: Season, by: User) -> None:
    lock(season.league.box)
    if season.fixtures.exclude(contest__stage=Stage.SCHEDULED).exists():
        raise RuleError("A contest of this season has been locked, so the season stays on record.")
    for fixture in season.fixtures.in_order():
        seating.cancel(fixture.contest)
    if Season.objects.filter(pk=season.pk).delete()[0]:
        log(season.league, by, "deleted", f"the season {season.name}")
