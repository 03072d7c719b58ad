"""Making a season, changing its rules, and deleting it."""

from collections.abc import Collection, Sequence

from django.utils import timezone

from charts.differences import between
from charts.pieces.faults import Fault, RuleError
from contests import seating
from contests.engine.setup import SMALLEST_FIELD
from contests.models import Contest, Stage
from contests.revisions import publish
from contests.seasons.calendar import Slot
from contests.seasons.lineups import plan_fields, top_up_eaters
from contests.seasons.models import Fixture, Season
from contests.seasons.offseason.holding import hold_off_season_if_due
from contests.seasons.series import series_for
from contests.seasons.stables.carrying_over import carry_stables_over
from contests.seasons.stables.joining import carry_absences_over, give_stables
from contests.seasons.stables.models import Draft
from contests.seasons.stables.strategy import usual_starts
from contests.seasons.timers import follow_calendar, resume_timers, set_timer
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Eater, User
from roster.notify import ACCESS, notify
from roster.writes import league_write

RULES = ["name", "field_size", "final_size", "points", "starts_itself", "lead_minutes"]
"""What a host can change after making a season."""
STABLE_RULES = ["keeps", "trade_deadline", "has_condition"]
"""The same, of its `Draft`."""


def make_season(
    season: Season,
    calendar: Sequence[Slot],
    eater_count: int,
    by: User | None,
    draft: Draft | None = None,
    eaters: Collection[int] = (),
) -> Season:
    """Save a new season. It has these `eaters`, less any who retire, and others up to the count."""
    league = season.league
    with league_write(league):
        _check_name(season)
        hold_off_season_if_due(league)
        season.made_at = timezone.now()  # The off-season's changes are not the new season's.
        season.has_stables = season.final_scores = draft is not None
        season.save()
        for slot in calendar:
            _add_slot(season, slot, by)
        season.eaters.set(league.eaters.active().filter(pk__in=eaters))
        if draft:
            _set_up_draft(season, draft, sum(not slot.is_final for slot in calendar))
            eater_count = max(eater_count, season.field_size * draft.eaters_each)
        top_up_eaters(season, eater_count)
        plan_fields(season)
        log(league, by, "made", f"the season {season.name}")
    return season


def _add_slot(season: Season, slot: Slot, by: User | None) -> None:
    league = season.league
    if league.eaters.active().rated_for(slot.food).count() < SMALLEST_FIELD:
        raise RuleError(f"Fewer than two eaters are rated for {slot.food.name}.")
    contest = Contest(league=league, name=slot.name or season.final_name, made_by=by)
    contest.date, contest.starts_at = slot.starts_at.date(), slot.starts_at
    contest.eat_off = slot.is_final
    fixture = Fixture(contest=seating.schedule(contest, slot.food, None), season=season)
    fixture.is_final, fixture.is_major = slot.is_final, slot.is_major
    fixture.series = slot.series or series_for(season, fixture.contest)
    set_timer(fixture)


def _set_up_draft(season: Season, draft: Draft, contests: int) -> None:
    draft.season = season
    draft.starts_each = draft.starts_each or usual_starts(contests, draft.eaters_each)
    _check_keeps(draft)
    draft.save()
    carry_stables_over(season)
    carry_absences_over(season)
    give_stables(season)


def _check_keeps(draft: Draft) -> None:
    if draft.keeps >= draft.eaters_each:
        message = f"A stable of {draft.eaters_each} can keep {draft.eaters_each - 1} at most."
        raise RuleError(Fault(message, column="keeps"))


def _check_name(season: Season) -> None:
    if season.league.seasons.filter(name__iexact=season.name).exclude(pk=season.pk).exists():
        raise RuleError(Fault("The league already has a season with this name.", column="name"))


def points_are_fixed(season: Season) -> bool:
    """A void does not thaw them, or a host could rewrite the table after seeing a result."""
    return season.fixtures.filter(contest__entries__total__isnull=False).exists()


def _described(season: Season) -> dict[str, str]:
    stable_rules = {}
    if season.has_stables:
        draft = season.draft
        stable_rules = {"keepers": str(draft.keeps), "trade deadline": str(draft.trade_deadline)}
        stable_rules["condition"] = "drifts" if draft.has_condition else "does not count"
    return (
        stable_rules
        | {
            "name": season.name,
            "points": season.points_text,
            "field size": str(season.field_size),
            "finalists": str(season.final_size),
            "starts by itself": "yes" if season.starts_itself else "no",
            "lead time": season.get_lead_minutes_display().lower(),
        }
        | {
            f"eater {name}": "in the season"
            for name in season.eaters.values_list("name", flat=True)
        }
    )


def change_season(season: Season, eaters: Sequence[Eater], by: User) -> None:
    """Save the season's changed rules, with these eaters."""
    with season_write(season) as was:
        before, cast = _described(was), set(was.eaters.all())
        _check_change(season, was, dropped=cast - set(eaters))
        season.save(update_fields=RULES)
        if season.has_stables:
            season.draft.save(update_fields=STABLE_RULES)
        _rename_final(was, season)
        season.eaters.set(eaters)
        season.dropped.add(*cast - set(eaters))
        season.dropped.remove(*eaters)
        if season.starts_itself and not was.starts_itself:
            resume_timers(season.fixtures.all())
        elif not season.starts_itself:
            season.fixtures.update(entries_close_at=None, due_at=None, start_error="")
        elif season.lead_minutes != was.lead_minutes:
            follow_calendar(season, afresh=True)
        if cast != set(eaters) or season.field_size != was.field_size:
            plan_fields(season)
        if season.has_stables and season.field_size > was.field_size:
            give_stables(season)
        if edits := between(before, _described(season)):
            log(season.league, by, "changed", f"the season {season.name}", edits, season.pk)


def _rename_final(was: Season, season: Season) -> None:
    """A final that is named after its season follows it, until the lock."""
    waiting = Contest.objects.upcoming().filter(fixture__season=season, name=was.final_name)
    for final in waiting.exclude(name=season.final_name):
        final.name = season.final_name
        publish(final, "name")


def _check_change(season: Season, was: Season, dropped: set[Eater]) -> None:
    _check_name(season)
    if season.points != was.points and points_are_fixed(season):
        message = f"A contest has counted, so the points stay {was.points_text}."
        raise RuleError(Fault(message, column="points"))
    if season.has_stables and season.draft.keeps != was.draft.keeps:
        _check_keeps(season.draft)
        if was.draft.phase != Draft.Phase.GATHERING:
            message = f"The draft has started, so this stays {was.draft.keeps}."
            raise RuleError(Fault(message, column="keeps"))
    if (stables := season.stables.count()) > season.field_size:
        raise RuleError(Fault(f"Each of the {stables} stables needs a seat.", column="field_size"))
    if holding := season.holdings.filter(eater__in=dropped).first():
        message = f"{holding.eater.name} eats for {holding.stable.name}, so stays in the season."
        raise RuleError(Fault(message, column="eaters"))


def delete_season(season: Season, by: User) -> None:
    with season_write(season):
        if season.fixtures.exclude(contest__stage=Stage.SCHEDULED).exists():
            raise RuleError("A contest of this season has been locked, so it stays on record.")
        Contest.objects.filter(fixture__season=season).delete()
        season.delete()
        season.league.stables.filter(seasons=None).delete()
        notify(ACCESS, season.league_id)
        log(season.league, by, "deleted", f"the season {season.name}")
