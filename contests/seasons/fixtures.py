"""Adding a contest to a season, changing it, and calling it off."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from charts.contents import Dish, contents, lock
from charts.differences import between
from charts.pieces.faults import Fault, Faults, RuleError
from contests import play, seating
from contests.models import Contest, Stage
from contests.seasons.absences import why_drafted
from contests.seasons.fields import plan_fields
from contests.seasons.models import Fixture, Season
from contests.seasons.planning import stored
from contests.seasons.starts import fixture_of, set_alarm
from roster.log import log
from roster.models import Eater, User

MOST_FIXTURES = 101
_DAY = timedelta(days=1)


def next_slot(season: Season) -> datetime:
    """A time for one more contest: next in the season's own rhythm, but ahead of its final."""
    now, zone = timezone.now(), season.league.zone
    times = season.fixtures.order_by("-contest__starts_at").values_list(
        "contest__starts_at", flat=True
    )
    last = [at.astimezone(zone) for at in times.filter(is_final=False)[:2] if at]
    gap = last[0] - last[1] if len(last) > 1 else timedelta(weeks=1)
    slot = last[0] + gap if last and last[0] + gap > now else now + _DAY
    final = season.fixtures.finals().values_list("contest__starts_at", flat=True).first()
    if final and now < final <= slot:
        lead = (final - max([*last[:1], now])) / 2
        slot = final.astimezone(zone) - (lead // _DAY * _DAY if lead >= _DAY else lead)
    return slot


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
    if field and not is_final:
        Faults(Fault(why) for eater in field if (why := why_drafted(season, eater))).raise_any()
    contest = seating.schedule(draft, dish, None if is_final else field)
    if not old:
        if fixture_of(contest.pk):
            return contest  # The same form, sent twice.
        _check_room(stored(season), as_final=is_final)
        if is_final:  # It takes the place of any final that was voided.
            season.fixtures.filter(is_final=True).update(is_final=False)
    if not old or old.contest.starts_at != contest.starts_at:
        _check_order(season, contest, is_final=is_final)
    fixture = Fixture(contest=contest, season=season, is_final=is_final)
    fixture.hand_picked = field is not None and not is_final
    set_alarm(fixture)
    if edits := between(before, _fixture_described(fixture)):
        if {what for what, _, _ in edits} & {"Food", "Field"}:
            plan_fields(season)
        log(season.league, by, "changed" if old else "added", contest.name, edits, season.pk)
    return contest


def _check_order(season: Season, contest: Contest, *, is_final: bool) -> None:
    others = season.fixtures.exclude(contest=contest).unplayed().in_order()
    if is_final and (later := others.filter(contest__starts_at__gte=contest.starts_at).last()):
        message = f"The final comes last, so choose a time after {later.contest.when}."
    elif final := others.finals().filter(contest__starts_at__lte=contest.starts_at).first():
        message = (
            f"The final comes last. Choose a time before {final.contest.when}, or move the final."
        )
    else:
        return
    raise RuleError(Fault(message, column="date"))


def _check_room(season: Season, *, as_final: bool) -> None:
    if as_final and season.fixtures.finals().exists():
        raise RuleError("The season already has a final.")
    if season.fixtures.finals().exclude(contest__stage=Stage.SCHEDULED).exists():
        raise RuleError("The season’s final is locked, so no contest can be added.")
    if season.fixtures.count() >= MOST_FIXTURES and not as_final:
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
def void(contest: Contest, reason: str, by: User, *, replay_final: bool = False) -> Contest:
    """Void any contest. Its eaters have lost a start, so a season deals its fields again.

    Returns the contest, or with `replay_final` the new final that takes its place.
    """
    lock(contest.league.box)
    fixture = fixture_of(contest.pk)
    play.void(contest.pk, reason=reason, by=by)
    if not fixture or fixture.contest.stage == Stage.VOID:
        return contest
    plan_fields(fixture.season)
    return _replace_final(fixture, by) if fixture.is_final and replay_final else contest


def _replace_final(voided: Fixture, by: User) -> Contest:
    """A new final at the same time of day, and never so soon that it starts unannounced."""
    season, old = voided.season, voided.contest
    start = timezone.localtime(old.starts_at, season.league.zone)
    start += max((timezone.now() - start) // _DAY + 2, 0) * _DAY
    draft = Contest(league=season.league, name=old.name, made_by=by)
    draft.date, draft.starts_at = start.date(), start
    dish = contents(season.league.box).dishes[old.food_id]
    return save_fixture(season, draft, dish, None, by, as_final=True)
