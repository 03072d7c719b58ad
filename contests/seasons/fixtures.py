"""Adding a contest to a season, and changing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from charts.contents import LoadedFood, contents
from charts.differences import between
from charts.pieces.faults import Fault, Faults, RuleError
from charts.queries import compiled
from contests import seating
from contests.models import Contest, Stage
from contests.seasons.absences import why_drafted
from contests.seasons.closing import close_or_reopen
from contests.seasons.lineups import plan_fields
from contests.seasons.models import Fixture, Season
from contests.seasons.series import series_for
from contests.seasons.timers import follow_calendar, set_timer
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Eater, User

MOST_FIXTURES = 101
_DAY = timedelta(days=1)


def next_slot(season: Season) -> datetime:
    """A time for one more contest: next in the season's own rhythm, but ahead of its final."""
    now, zone = timezone.now(), season.league.zone
    times = _start_times(season.pk)
    regular = [at for at, is_final, _ in times if not is_final]
    last = [at.astimezone(zone) for at in regular[:2] if at]
    gap = last[0] - last[1] if len(last) > 1 else timedelta(weeks=1)
    slot = last[0] + gap if last and last[0] + gap > now else now + _DAY
    final = next((at for at, is_final, stage in times if is_final and stage != Stage.VOID), None)
    if final and now < final <= slot:
        lead = (final - max([*last[:1], now])) / 2
        slot = final.astimezone(zone) - (lead // _DAY * _DAY if lead >= _DAY else lead)
    return slot


@compiled
def _start_times(season: int) -> QuerySet[Fixture, tuple[datetime | None, bool, str]]:
    latest_first = Fixture.objects.filter(season=season).order_by("-contest__starts_at")
    return latest_first.values_list("contest__starts_at", "is_final", "contest__stage")


def described(fixture: Fixture | None) -> dict[str, str]:
    if fixture is None:
        return {}
    about = seating.described(fixture.contest)
    if not fixture.hand_picked:
        about["field"] = "left to the season"
    return about | {"points": "double" if fixture.is_major else "usual"}


def save_fixture(
    season: Season,
    draft: Contest,
    food: LoadedFood,
    field: Sequence[Eater] | None,
    by: User,
    *,
    as_final: bool = False,
    as_major: bool = False,
) -> Contest:
    """Add a contest to the season, or change one. With no field, the season chooses it."""
    with season_write(season) as stored:
        old = stored.fixtures.select_related("contest").filter(contest=draft.pk or 0).first()
        before = described(old)
        is_final = draft.eat_off = old.is_final if old else as_final
        chosen = None if is_final else field
        Faults(Fault(why) for e in chosen or () if (why := why_drafted(stored, e))).raise_any()
        contest = seating.schedule(draft, food, chosen)
        fixture = old or _new_fixture(stored, contest, as_final=is_final)
        if old and not is_final and old.contest.food_id != contest.food_id:
            fixture.series = series_for(stored, contest)
        if moved := not old or old.contest.starts_at != contest.starts_at:
            _check_order(stored, contest, is_final=is_final)
        fixture.contest, fixture.hand_picked = contest, chosen is not None
        fixture.is_major = as_major and not is_final
        set_timer(fixture)
        if moved:
            follow_calendar(stored)
        if edits := between(before, described(fixture)):
            if {what for what, _, _ in edits} & {"Food", "Field"}:
                plan_fields(stored)
            log(stored.league, by, "changed" if old else "added", contest.name, edits, stored.pk)
        close_or_reopen(stored)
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


def _new_fixture(season: Season, contest: Contest, *, as_final: bool) -> Fixture:
    """Refuse a contest that the season cannot take. A new final takes a void one's place."""
    if as_final and season.fixtures.finals().exists():
        raise RuleError("The season already has a final.")
    if season.fixtures.finals().exclude(contest__stage=Stage.SCHEDULED).exists():
        raise RuleError("The season’s final is locked, so no contest can be added.")
    fixture = Fixture(season=season, is_final=as_final, series=series_for(season, contest))
    if as_final and (voided := season.void_final):
        fixture.series, voided.is_final = voided.series, False
        voided.save()
    elif season.fixtures.count() >= MOST_FIXTURES:
        raise RuleError(f"A season holds at most {MOST_FIXTURES} contests.")
    return fixture


def replace_final(voided: Fixture, by: User) -> Contest:
    """A new final at the same time of day, and never so soon that it starts unannounced."""
    season, old = voided.season, voided.contest
    start = timezone.localtime(old.starts_at, season.league.zone)
    start += max((timezone.now() - start) // _DAY + 2, 0) * _DAY
    draft = Contest(league=season.league, name=old.name, made_by=by)
    if old.at_table:
        draft.source = old.source
    draft.date, draft.starts_at = start.date(), start
    food = contents(season.league.box).foods[old.food_id]
    return save_fixture(season, draft, food, None, by, as_final=True)
