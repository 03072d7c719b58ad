"""The draft's set start and its clock, which run on the server with no page open."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from charts.differences import between
from charts.pieces.faults import Fault, RuleError
from contests.due_work import do_due_work
from contests.seasons.models import Season
from contests.seasons.stables.board import Board
from contests.seasons.stables.draft import open_draft
from contests.seasons.stables.draft_log import Did, log_draft
from contests.seasons.stables.models import Draft, Signing
from contests.seasons.stables.models.draft import USUAL_CLOCK, USUAL_NIGHT
from contests.seasons.stables.signals import draft_start_moved
from contests.seasons.writes import season_write
from roster.models import League, User
from roster.notify import wake_clock

_OUTAGE = timedelta(minutes=1)
"""Work that is found later than this means that the site was down."""
_LONGEST_RETURN = timedelta(hours=1)
"""After an outage, people get as long again to come back, up to this."""


def tick() -> datetime | None:
    """Start the draft, or end the turn, that is most overdue, and say when the next falls due."""
    return do_due_work(Draft, "season__league__box", _start_or_sign, related=("season__league",))


def _start_or_sign(draft: Draft) -> None:
    season, now = draft.season, timezone.now()
    late = now - (draft.due_at or now)
    to_return = min(late, _LONGEST_RETURN) if late > _OUTAGE else timedelta()
    if draft.phase == Draft.Phase.GATHERING:
        open_draft(season).move_on(at_least=to_return)
        return
    board = Board(season)
    # Only once a turn, or a site that is often off would never get past an absent manager.
    if board.up and to_return and not draft.is_extended:
        log_draft(season, None, Did.EXTENDED, board.up.name)
        board.restart_turn(at_least=to_return)
        return
    if board.up and board.free():
        board.sign(board.up, None, Signing.How.CLOCK)
    board.move_on()


def set_timing(season: Season, changes: dict[str, object], by: User) -> None:
    """Change the start, the clock or its night. Whoever is up starts afresh on the new clock."""
    with season_write(season) as stored:
        board = Board(stored)
        draft, before, old_start = board.draft, _described(board), board.draft.starts_at
        if draft.phase == Draft.Phase.DONE:
            raise RuleError("The draft is over, so nothing was changed.")
        if "starts_at" in changes and draft.phase != Draft.Phase.GATHERING:
            raise RuleError("The draft has started meanwhile. Open this page again.")
        for name, value in changes.items():
            setattr(draft, name, value)
        if "starts_at" in changes and draft.starts_at and draft.starts_at < timezone.now():
            raise RuleError(Fault("That time has passed.", column="starts_at"))
        if edits := between(before, _described(board)):
            log_draft(stored, by, Did.TIMED, edits=edits)
            _restart(board)
        if draft.starts_at != old_start:
            draft_start_moved.send(Draft, season=stored, starts_at=draft.starts_at)


def _described(board: Board) -> dict[str, str]:
    draft, zone = board.draft, board.season.league.zone
    start = draft.starts_at and date_format(draft.starts_at.astimezone(zone), "j M Y, g:i a T")
    return {
        "start": start or "When a host says",
        "clock": draft.clock_text,
        "night": draft.night_text or "None",
    }


def set_paused(season: Season, by: User, *, paused: bool) -> None:
    """Nobody can sign during a pause, so whoever is up gets a full clock after it."""
    with season_write(season) as stored:
        board = Board(stored)
        if board.draft.phase != Draft.Phase.SIGNING:
            raise RuleError("The draft is not under way.")
        if board.draft.is_paused != paused:
            board.draft.is_paused = paused
            log_draft(stored, by, Did.PAUSED if paused else Did.RESUMED)
            board.restart_turn()


def hurry(season: Season) -> None:
    """A contest is due and waits for the draft, so see that it ends with no host there.

    Every manager still gets their turns. A set start and a pause are a host's wish, and stand.
    """
    board = Board(season)
    draft = board.draft
    if draft.phase == Draft.Phase.DONE:
        return
    if not draft.clock:
        draft.clock, (draft.night_from, draft.night_until) = USUAL_CLOCK, USUAL_NIGHT
        log_draft(season, None, Did.HURRIED)
        _restart(board)
    if draft.phase == Draft.Phase.GATHERING and not draft.starts_at:
        open_draft(season).move_on()


def restart_clocks(drafts: QuerySet[Draft]) -> None:
    """Stop or start the timed work, after a league or a season has been closed or opened again."""
    for draft in drafts.exclude(phase=Draft.Phase.DONE):
        board = Board(draft.season)
        has_passed = draft.starts_at and draft.starts_at < timezone.now()
        if draft.phase == Draft.Phase.GATHERING and has_passed:
            board.draft.starts_at = None
        _restart(board)


def keep_time_of_day(league: League, old: ZoneInfo) -> None:
    """A set start stays at 8 pm in the league's new zone, unless that would start it at once."""
    gathering = Draft.objects.filter(season__league=league, phase=Draft.Phase.GATHERING)
    for draft in gathering.exclude(starts_at=None):
        start = timezone.localtime(draft.starts_at, old).replace(tzinfo=league.zone)
        if start > timezone.now():
            board = Board(draft.season)
            board.draft.starts_at = start
            _restart(board)
            draft_start_moved.send(Draft, season=draft.season, starts_at=start)


def _restart(board: Board) -> None:
    draft, season = board.draft, board.season
    board.restart_turn()
    if draft.phase == Draft.Phase.GATHERING:
        is_going = season.under_way and not season.league.archived
        draft.due_at = draft.starts_at if is_going else None
        draft.save()
        wake_clock(Draft)
