"""Adding a contest to a season, changing it, and calling it off."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from charts.contents import Dish, lock
from charts.differences import between
from charts.pieces.faults import RuleError
from contests import play, seating
from contests.models import Contest, Stage
from contests.seasons.fields import plan_fields
from contests.seasons.models import Fixture, Season
from contests.seasons.planning import stored
from contests.seasons.starts import fixture_of, set_alarm
from roster.log import log
from roster.models import Eater, User

MOST_FIXTURES = 101


def next_slot(season: Season) -> datetime:
    """After the last contest but the final, at the season's own rhythm."""
    times = season.fixtures.regular().order_by("-contest__starts_at")
    zone, tomorrow = season.league.zone, timezone.now() + timedelta(days=1)
    last = [
        at.astimezone(zone) for at in times.values_list("contest__starts_at", flat=True)[:2] if at
    ]
    gap = last[0] - last[1] if len(last) > 1 else timedelta(weeks=1)
    return last[0] + gap if last and last[0] + gap > timezone.now() else tomorrow


def _fixture_described(fixture: Fixture | None) -> dict[str, str]:
    if fixture is None:
        return {}
    contest = fixture.contest
    names = contest.entries.order_by("seat").values_list("eater__name", flat=True)
    field = ", ".join(names) if fixture.hand_picked else "left to the season"
    return {"name": contest.name, "food": contest.food_name, "time": contest.when, "field": field}


@transaction.atomic
def save_fixture(
    season: Season,
    draft: Contest,
    dish: Dish,
    field: Sequence[Eater] | None,
    by: User,
    *,
    as_final: bool = False,
) -> Contest:
    """Add a contest to the season, or change one. With no field, the season chooses it."""
    lock(season.league.box)
    old = fixture_of(draft.pk) if draft.pk else None
    before = _fixture_described(old)
    is_final = draft.eat_off = old.is_final if old else as_final
    contest = seating.schedule(draft, dish, None if is_final else field)
    if not old:
        if fixture_of(contest.pk):
            return contest  # The same form, sent twice.
        _check_room(stored(season), as_final=is_final)
    fixture = Fixture(contest=contest, season=season, is_final=is_final)
    fixture.hand_picked = field is not None and not is_final
    set_alarm(fixture)
    if edits := between(before, _fixture_described(fixture)):
        if {what for what, _, _ in edits} & {"Food", "Field"}:
            plan_fields(season)
        log(season.league, by, "changed" if old else "added", contest.name, edits, season.pk)
    return contest


def _check_room(season: Season, *, as_final: bool) -> None:
    if as_final and season.fixtures.filter(is_final=True).exists():
        raise RuleError("The season already has a final.")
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
def void(contest: Contest, reason: str, by: User) -> None:
    """Void any contest. Its eaters have lost a start, so a season deals its fields again."""
    lock(contest.league.box)
    fixture = fixture_of(contest.pk)
    play.void(contest.pk, reason=reason, by=by)
    if fixture and fixture.contest.stage != Stage.VOID:
        plan_fields(fixture.season)
