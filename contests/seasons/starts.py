"""Locking and starting a season's contests: when the host says, on time, or all at once."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from charts.contents import lock as lock_box
from charts.pieces.faults import RuleError
from contests import autoplay, play, seating
from contests.engine.steps import Step
from contests.models import Contest, Stage
from contests.revisions import hold
from contests.seasons.absences import absences, chosen_by_hand, unseated
from contests.seasons.fields import settle_field
from contests.seasons.models import Fixture, FixtureQuerySet, Season
from contests.seasons.stables.entries import mark_stables, seat_stables
from roster.announce import CLOCK, announce
from roster.log import log
from roster.models import User

logger = logging.getLogger(__name__)
LOCKS_BEFORE = timedelta(minutes=10)
_BREATHER = timedelta(seconds=30)


def fixture_of(contest_id: int) -> Fixture | None:
    fixtures = Fixture.objects.select_related("contest", "season__league__box")
    return fixtures.filter(contest=contest_id).first()


def set_alarm(fixture: Fixture) -> None:
    """Save the fixture with the time at which it next needs the clock."""
    contest = fixture.contest
    fixture.due_at, fixture.trouble = None, ""
    if fixture.season.starts_itself and contest.starts_at:
        if contest.stage == Stage.SCHEDULED:
            fixture.due_at = contest.starts_at - LOCKS_BEFORE
        elif contest.stage == Stage.LOCKED:
            # One that locks late, as after a night with the server off, still gives some warning.
            fixture.due_at = max(contest.starts_at, timezone.now() + _BREATHER)
        announce(CLOCK, contest.pk)
    fixture.save()


def wind_up(fixtures: FixtureQuerySet) -> None:
    """Start a stopped clock. Draws cannot be undone, so whatever is overdue waits for a host."""
    ahead = fixtures.unplayed().filter(contest__starts_at__gt=timezone.now())
    for fixture in ahead.select_related("contest", "season"):
        set_alarm(fixture)


def retry_failed_starts(box_id: int) -> None:
    """Have the clock look again at each contest that could not lock, since an edit may cure it."""
    failed = Fixture.objects.filter(season__league__box=box_id, due_at=None).exclude(trouble="")
    if failed.update(due_at=timezone.now()):
        announce(CLOCK, box_id)


@transaction.atomic
def lock(contest: Contest) -> Contest:
    """Lock any contest, in a season or not."""
    lock_box(contest.league.box)
    fixture = fixture_of(contest.pk)
    if not fixture or fixture.contest.stage != Stage.SCHEDULED:
        return seating.lock_field(contest)
    if fixture.is_final and fixture.season.fixtures.regular().unplayed().exists():
        raise RuleError("The final waits until every other contest of the season is over.")
    has_stables, chosen = fixture.season.has_stables, chosen_by_hand(fixture)
    (seat_stables if has_stables and not fixture.is_final else settle_field)(fixture)
    if has_stables:
        mark_stables(fixture)
    fixture.left_out = absences(fixture) if fixture.is_final else unseated(fixture, chosen)
    if fixture.is_final:
        Contest.objects.filter(pk=contest.pk).update(crowns=fixture.season.name)
    fixture.contest = seating.lock_field(contest)
    set_alarm(fixture)
    return fixture.contest


@transaction.atomic
def simulate_rest(season: Season, by: User | None) -> None:
    """Really play every contest that is left."""
    lock_box(season.league.box)
    fixtures = list(season.fixtures.unplayed().in_order())
    for fixture in fixtures:
        fixture.contest.league = season.league
        try:
            lock(fixture.contest)
        except RuleError as error:
            raise RuleError(f"{fixture.contest.name} cannot be played. {error}") from None
        if not (contest := hold(fixture.pk)).is_over:
            play.advance(contest.pk, step=Step.END, seen=contest.draw_count, by=by)
    if fixtures:
        log(season.league, by, "simulated", f"the rest of {season.name}", season_id=season.pk)
        season.fixtures.update(due_at=None, trouble="")


def tick() -> datetime | None:
    """Lock or start the fixture that is most overdue, and say when the next falls due."""
    with transaction.atomic():
        due = Fixture.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        # The box is claimed, and not the fixture, since a host's edits take the box first too.
        claim = due.select_related("season__league__box").select_for_update(
            skip_locked=True, no_key=True, of=["season__league__box"]
        )
        claimed = claim.first()
        if claimed and due.contains(claimed) and (fixture := fixture_of(claimed.pk)):
            _attend(fixture)
    soonest: datetime | None = Fixture.objects.aggregate(at=Min("due_at"))["at"]
    return soonest


def _attend(fixture: Fixture) -> None:
    contest, league = fixture.contest, fixture.season.league
    contest.league = league
    due_at, trouble = None, ""
    try:
        if contest.stage in {Stage.SCHEDULED, Stage.LOCKED} and _must_wait(fixture):
            due_at = timezone.now() + _BREATHER
        elif fixture.trouble and contest.starts_at and contest.starts_at < timezone.now():
            _try_locking(contest)  # If it is cured, it has missed its start, and waits for a host.
        elif contest.stage == Stage.SCHEDULED:
            lock(contest)
            return
        elif contest.stage == Stage.LOCKED:
            autoplay.set_pace(contest.pk, contest.pace or league.pace)
    except RuleError as error:
        trouble = str(error)
    except Exception:
        logger.exception("Contest %s could not start; trying again shortly.", contest.pk)
        due_at = timezone.now() + autoplay.RETRY_AFTER
    Fixture.objects.filter(pk=fixture.pk).update(due_at=due_at, trouble=trouble)


@transaction.atomic
def _try_locking(contest: Contest) -> None:
    """Raise what locking would raise, and change nothing."""
    lock(contest)
    transaction.set_rollback(True)


def _must_wait(fixture: Fixture) -> bool:
    """A season plays its contests one at a time, but not behind one that a host has paused."""
    others = fixture.season.fixtures.regular().unplayed().exclude(pk=fixture.pk)
    if fixture.is_final:
        return others.exists()
    if fixture.contest.stage == Stage.SCHEDULED:
        return False
    earlier = others.filter(contest__starts_at__lt=fixture.contest.starts_at)
    return earlier.exclude(contest__pace="", due_at=None).exists()
