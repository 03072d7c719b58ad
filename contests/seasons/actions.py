"""The one way to lock, void or cancel any contest, whether or not it is in a season."""

from charts.pieces.faults import RuleError
from contests import stages
from contests.engine.setup import SMALLEST_FIELD
from contests.models import Contest, Source, Stage
from contests.revisions import contest_write, publish
from contests.seasons.absences import absences, chosen_by_hand, unseated
from contests.seasons.closing import close_or_reopen
from contests.seasons.fixtures import replace_final
from contests.seasons.lineups import plan_fields, settle_field
from contests.seasons.models import Fixture, fixture_of
from contests.seasons.stables.entries import record_stables, seat_stables
from contests.seasons.timers import follow_calendar, set_timer
from roster.log import log
from roster.models import User


def choose_source(pk: int, source: Source) -> Contest:
    """Say whether the site deals a contest or real cards do. The lock settles it."""
    with contest_write(pk) as contest:
        if contest.source != source:
            if contest.stage != Stage.SCHEDULED:
                raise RuleError("The field is locked, so how it is played cannot change now.")
            contest.source = source
            publish(contest, "source")
        return contest


def lock_contest(pk: int, source: Source | None = None) -> Contest:
    """Settle the field, freeze all that the contest needs, and shuffle unless the cards are real.

    With no `source`, it is played in the way that was chosen before.
    """
    with contest_write(pk) as stored:
        contest = choose_source(pk, source) if source and source != stored.source else stored
        if contest.stage == Stage.SCHEDULED:
            if fixture := fixture_of(contest):
                _prepare(fixture)
                contest.refresh_from_db(fields=["revision"])  # A new field was published.
            stages.freeze(contest)
            if fixture:
                set_timer(fixture)
        return contest


def _prepare(fixture: Fixture) -> None:
    season, chosen = fixture.season, chosen_by_hand(fixture)
    if fixture.is_final:
        if season.fixtures.regular().unplayed().exists():
            raise RuleError("The final waits until every other contest of the season is over.")
        fixture.contest.title_at_stake = season.name
    (seat_stables if season.has_stables and not fixture.is_final else settle_field)(fixture)
    fixture.left_out = absences(fixture) if fixture.is_final else unseated(fixture, chosen)
    if fixture.contest.entries.count() < SMALLEST_FIELD:
        too_few = f"Its field has fewer than two eaters who can eat {fixture.contest.food_name}."
        raise RuleError(" ".join([too_few, *fixture.left_out[:3]]))
    if season.has_stables:
        record_stables(fixture)


def void_contest(pk: int, *, reason: str, by: User, replay_final: bool = False) -> Contest:
    """Strike a contest from the results, in public.

    Returns the contest, or with `replay_final` the new final that takes its place.
    """
    with contest_write(pk) as contest:
        if contest.stage == Stage.VOID:
            if contest.void_reason != reason:
                raise RuleError("It had already been voided, so your reason was not used.")
            return contest
        edit = ("Stage", contest.get_stage_display(), f"Void: {reason}")
        stages.strike_out(contest, reason)
        log(contest.league, by, "voided", contest.name, [edit])
        if fixture := fixture_of(contest):
            set_timer(fixture)
            if fixture.is_final and replay_final:
                return replace_final(fixture, by)
            plan_fields(fixture.season)  # Its eaters have lost a start.
            close_or_reopen(fixture.season)
        return contest


def cancel_contest(pk: int, by: User) -> None:
    """Delete a contest that is not locked."""
    with contest_write(pk) as contest:
        fixture = fixture_of(contest)
        stages.delete(contest)
        season_id = fixture.season_id if fixture else None
        log(contest.league, by, "cancelled", contest.name, season_id=season_id)
        if fixture:
            follow_calendar(fixture.season)
            plan_fields(fixture.season)
            close_or_reopen(fixture.season)
