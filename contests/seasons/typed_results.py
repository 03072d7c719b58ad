"""The one way to play any contest on paper, to save its result, and to correct that."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from django.db.models import Max, Min, QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from charts.pieces.faults import Fault, RuleError
from charts.queries import compiled
from contests.commentary.words import counted, listed
from contests.models import Contest, Correction, Entry, Stage
from contests.revisions import contest_write, publish
from contests.seasons.actions import lock_contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.lineups import plan_fields
from contests.seasons.models import Fixture, Season, fixture_of
from contests.seasons.picks.on_paper import late_picks, return_late_picks
from contests.seasons.stables.entries import record_stables
from contests.seasons.stables.models import Stable, StableSeat
from contests.seasons.stables.outlook import Outlook
from contests.seasons.timers import resume_timers, set_timer
from contests.seating import within_limit
from contests.signals import contest_finished, result_corrected
from contests.typed.changes import NO_CHANGE, changes, kept_copy
from contests.typed.storing import store
from contests.typed.submission import Submission, stored_entries
from roster.log import log
from roster.models import User
from roster.writes import league_write


def why_not_typed(contest: Contest) -> str:
    """Why the contest cannot take a typed result, or nothing if it can."""
    if contest.reenacts_id:
        return "This replays a result with the cards, so it takes no typed one."
    if contest.stage == Stage.VOID:
        return "The contest has been voided, so it cannot take a result."
    if contest.stage in {Stage.RUNNING, Stage.FINISHED} and not contest.is_typed:
        return "It has been started with cards, so its result cannot be typed."
    return ""


def waits_for_its_field(fixture: Fixture | None) -> bool:
    """Stables' entries are secret until the lock, and a final's seats are earned at it."""
    if not fixture or fixture.contest.stage != Stage.SCHEDULED:
        return False
    return fixture.is_final or fixture.season.has_stables


def play_on_paper(pk: int, by: User) -> Contest:
    """Lock the field if need be, close the picks, and keep the clock from starting the contest."""
    with contest_write(pk) as contest:
        if contest.is_typed or why_not_typed(contest):
            raise RuleError(why_not_typed(contest) or "Its result has already been typed in.")
        if contest.is_on_paper:
            return contest
        contest.on_paper_at, contest.pace, contest.due_at = timezone.now(), "", None
        publish(contest, "on_paper_at", "pace", "due_at")
        locked = lock_contest(pk)
        if fixture := fixture_of(locked):
            set_timer(fixture)
        _log(contest, by, "began play on paper for")
        return locked


def leave_paper(pk: int, by: User) -> None:
    """Take back `play_on_paper`. The field stays locked, and picks open again."""
    with contest_write(pk) as contest:
        if contest.is_on_paper:
            contest.on_paper_at = None
            publish(contest, "on_paper_at")
            resume_timers(Fixture.objects.filter(pk=pk))
            _log(contest, by, "called off play on paper for")


def check_result(contest: Contest, fixture: Fixture | None, new: Submission) -> None:
    """Raise what saving would, and give each eater who is new to the field their stable."""
    if why := why_not_typed(contest):
        raise RuleError(why)
    if waits_for_its_field(fixture):
        raise RuleError("Its field is named at the lock. Choose Play it on paper first.")
    if new.day > contest.league.today():
        raise RuleError(Fault("That day has not come yet.", column="date"))
    if new.began and new.began > timezone.now():
        raise RuleError(Fault("That time has not come yet.", column="time"))
    if fixture and not (contest.is_typed and new.day == contest.date):
        _check_final_comes_last(fixture, new)
    if fixture and fixture.season.has_stables:
        _check_stables(fixture, new.entries)


def _check_final_comes_last(fixture: Fixture, new: Submission) -> None:
    played = fixture.season.fixtures.filter(contest__stage=Stage.FINISHED)
    days = played.exclude(is_final=fixture.is_final).aggregate(
        first=Min("contest__date"), last=Max("contest__date")
    )
    if fixture.is_final and days["last"] and new.day < days["last"]:
        message = f"The final comes last, and a contest was played on {date_format(days['last'])}."
        raise RuleError(Fault(message, column="date"))
    if not fixture.is_final and days["first"] and new.day > days["first"]:
        message = f"The final comes last, and was played on {date_format(days['first'])}."
        raise RuleError(Fault(message, column="date"))


def _check_stables(fixture: Fixture, entries: list[Entry]) -> None:
    added = {entry.eater_id: entry for entry in entries if not entry.pk}
    seats = StableSeat.objects.filter(entry__in=[entry.pk for entry in entries if entry.pk])
    stables = dict(seats.values_list("entry__eater", "stable"))
    for holding in fixture.season.holdings.filter(eater__in=added).select_related("stable"):
        stables[holding.eater_id] = holding.stable_id
        added[holding.eater_id].stable = holding.stable.name
    for stable, count in Counter(stables.values()).items():
        if count > 1 and not fixture.is_final:
            names = listed([e.name for e in entries if stables.get(e.eater_id) == stable])
            whose = Stable.objects.get(pk=stable).name
            raise RuleError(f"{names} eat for {whose}, and a stable has one seat in a contest.")


def season_questions(fixture: Fixture, stored: list[Entry], new: Submission) -> Iterator[str]:
    """What the result does in its season that the host may not expect."""
    season, added = fixture.season, [entry for entry in new.entries if not entry.pk]
    known = set(season.eaters.values_list("pk", flat=True)) if added else set()
    if fixture.is_final and added:
        yield f"{listed([entry.name for entry in added])} did not have a seat in the final."
    elif guests := [entry.name for entry in added if entry.eater_id not in known]:
        yield f"This puts {listed(guests)} in the table of {season.name} for the first time."
    if added and season.has_stables and not fixture.is_final:
        used = Outlook(season).starts_used
        for entry in added:
            if entry.stable and used[entry.eater_id] >= season.draft.starts_each:
                yield f"{entry.name} has no starts left for {entry.stable}."
    seated = {entry.eater_id for entry in new.entries}
    for entry in stored:
        if entry.stable and entry.eater_id not in seated:
            yield f"{entry.name} was entered by {entry.stable}, and is not in the result."
    for passed in _aged_and_begun_after(season.league_id, season.pk, new.day):
        yield f"That day is before {passed.name} began, so history will put {season.name} first."
    if late := late_picks(fixture.contest, new.day, new.began).filter(is_late=False).count():
        when = "after play began" if new.began else "on or after the day of play"
        advice = "" if new.began else " To keep any made before play began, give its time."
        yield f"This returns {counted(late, 'pick')} made {when}.{advice}"


@compiled
def _aged_and_begun_after(league: int, before: int, day: date) -> QuerySet[Season]:
    """The first earlier season that has had its off-season, and yet began after that day."""
    aged = Season.objects.filter(league=league, pk__lt=before, off_season__isnull=False)
    since = aged.annotate(began=Min("fixtures__contest__date")).filter(began__gt=day)
    return since.order_by("pk")[:1]


def save_result(draft: Contest, new: Submission, by: User) -> Contest:
    """Finish a contest with this result. An unsaved `draft` becomes a new exhibition."""
    with league_write(draft.league):
        contest = _afresh(draft) if draft.pk else within_limit(draft)
        if contest.is_typed:
            raise RuleError("Someone has just saved a result for this contest.")
        _put(contest, new, by)
        _log(contest, by, "typed the result of")
        contest_finished.send(Contest, contest=contest)
        return contest


def correct_result(pk: int, new: Submission, *, reason: str, by: User) -> Contest:
    """Replace a typed result, in public. The one before is kept, and every table follows."""
    with contest_write(pk) as contest:
        if not contest.is_typed:
            raise RuleError("Only a typed result can be corrected.")
        stored = stored_entries(contest)
        if not (changed := changes(contest, stored, new)):
            raise RuleError(NO_CHANGE)
        correction = Correction.objects.create(
            contest=contest, by=by, reason=reason, changes=changed, before=kept_copy(stored)
        )
        fixture = _put(contest, new, by)
        _log(contest, by, "corrected", ("Reason", "", reason))
        if fixture:
            close_or_reopen(fixture.season)
        result_corrected.send(Contest, contest=contest, correction=correction)
        return contest


def _log(contest: Contest, by: User, action: str, *edits: tuple[str, str, str]) -> None:
    season = Fixture.objects.filter(pk=contest.pk).values_list("season", flat=True).first()
    log(contest.league, by, action, contest.name, edits, season)


def _afresh(draft: Contest) -> Contest:
    with contest_write(draft.pk) as contest:
        return contest


def _put(contest: Contest, new: Submission, by: User) -> Fixture | None:
    fixture = fixture_of(contest) if contest.pk else None
    check_result(contest, fixture, new)
    field = {entry.eater_id for entry in stored_entries(contest)}
    added = store(contest, new, by)
    if fixture:
        if fixture.season.has_stables:
            record_stables(fixture, added)
        return_late_picks(contest)
        if field != {entry.eater_id for entry in new.entries}:
            plan_fields(fixture.season)  # Some eaters have gained or lost a start.
    return fixture
