"""Making a season and changing its calendar."""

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
from contests.seasons.fields import choose_eaters, plan_fields
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.models import Draft
from contests.seasons.stables.strategy import usual_starts
from contests.seasons.starts import fixture_of, set_alarm
from roster.leagues import log
from roster.models import Eater, User

MOST_FIXTURES = 101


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
    season.eaters.set(choose_eaters(league, dishes, eater_count, season.field_size))
    for number, dish in enumerate(dishes):
        is_final = number == len(calendar.dishes)
        when = calendar.first + number * calendar.every
        name = f"{season.name} Final" if is_final else seating.usual_name(dish, number + season.pk)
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
    } | dict.fromkeys(season.eaters.values_list("name", flat=True), "in the season")


@transaction.atomic
def change_season(season: Season, eaters: Sequence[Eater], by: User) -> None:
    lock(season.league.box)
    stored = Season.objects.get(pk=season.pk)
    before, cast = _described(stored), set(stored.eaters.all())
    _check_name(season)
    if season.points != stored.points and points_are_fixed(season):
        raise RuleError(Fault("A contest has counted, so the points are fixed.", column="points"))
    if (stables := season.stables.count()) > season.field_size:
        raise RuleError(Fault(f"Each of the {stables} stables needs a seat.", column="field_size"))
    season.save()
    season.eaters.set(eaters)
    if season.starts_itself != stored.starts_itself:
        for fixture in season.fixtures.unplayed().in_order():
            set_alarm(fixture)
    if cast != set(eaters) or season.field_size != stored.field_size:
        plan_fields(season)
    if edits := between(before, _described(season)):
        log(season.league, by, "changed", f"the season {season.name}", edits, season.pk)


def _fixture_described(fixture: Fixture | None) -> dict[str, str]:
    if fixture is None:
        return {}
    contest = fixture.contest
    names = contest.entries.order_by("seat").values_list("eater__name", flat=True)
    field = ", ".join(names) if fixture.hand_picked else "left to the season"
    return {"name": contest.name, "food": contest.food_name, "time": contest.when, "field": field}


@transaction.atomic
def save_fixture(
    season: Season, draft: Contest, dish: Dish, field: Sequence[Eater] | None, by: User
) -> Contest:
    """Add a contest to the season, or change one. With no field, the season chooses it."""
    lock(season.league.box)
    stored = fixture_of(draft.pk) if draft.pk else None
    before = _fixture_described(stored)
    if not stored:
        _check_room(season)
    contest = seating.schedule(draft, dish, field)
    fixture = Fixture(contest=contest, season=season, is_final=bool(stored and stored.is_final))
    if not stored and fixture_of(contest.pk):
        return contest  # The same form, sent twice.
    fixture.hand_picked = field is not None
    set_alarm(fixture)
    if edits := between(before, _fixture_described(fixture)):
        if {what for what, _, _ in edits} & {"Food", "Field"}:
            plan_fields(season)
        log(season.league, by, "changed" if stored else "added", contest.name, edits, season.pk)
    return contest


def _check_room(season: Season) -> None:
    if season.fixtures.filter(is_final=True).exclude(contest__stage=Stage.SCHEDULED).exists():
        raise RuleError("The season’s final is locked, so no contest can be added.")
    if season.fixtures.count() >= MOST_FIXTURES:
        raise RuleError(f"A season holds at most {MOST_FIXTURES} contests.")


@transaction.atomic
def cancel(contest: Contest, by: User) -> None:
    """Delete any contest that is not locked, in a season or not."""
    lock(contest.league.box)
    fixture = fixture_of(contest.pk)
    if seating.cancel(contest):
        log(
            contest.league,
            by,
            "cancelled",
            contest.name,
            season_id=fixture.season_id if fixture else None,
        )
        if fixture:
            plan_fields(fixture.season)


@transaction.atomic
def delete_season(season: Season, by: User) -> None:
    lock(season.league.box)
    if season.fixtures.exclude(contest__stage=Stage.SCHEDULED).exists():
        raise RuleError("A contest of this season has been locked, so the season stays on record.")
    for fixture in season.fixtures.in_order():
        seating.cancel(fixture.contest)
    if Season.objects.filter(pk=season.pk).delete()[0]:
        log(season.league, by, "deleted", f"the season {season.name}")
