"""The one way that cards get drawn."""

from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.briefings import brief
from contests.engine import meaning, shuffle
from contests.engine.game import Game
from contests.engine.places import placings
from contests.engine.steps import Step, play
from contests.marks import correct_marks_after
from contests.models import Contest, Draw, Entry, Stage
from contests.models.contest import IN_PLAY
from contests.odds_history import record_odds
from contests.pacing import next_step_and_pause
from contests.presence import after_waiting
from contests.revisions import contest_write, publish
from contests.signals import contest_finished, contest_started
from roster.models import User

_ADVANCED = ("draw_count", "stage", "date", "started_at", "ended_at", "pace", "due_at", "due_step")


class AlreadyDrawnError(Exception):
    """The contest is no longer where the caller saw it."""


class NotYourTurnError(Exception):
    pass


def advance(
    pk: int,
    *,
    step: Step,
    seen: int,
    by: User | None,
    own_only: bool = False,
    card: int | None = None,
) -> Contest:
    """Draw one step's cards, or at a real table the `card` that was turned there.

    With `own_only`, `by` is a manager, who draws only for their eater.
    """
    with contest_write(pk) as contest:
        if contest.draw_count != seen or contest.stage not in IN_PLAY:
            raise AlreadyDrawnError  # A double click or an old tab must not burn a card.
        was_live = contest.stage == Stage.RUNNING
        _draw(contest, _play_on(contest, step, card), by, own_only=own_only)
        if contest.stage == Stage.FINISHED:
            correct_marks_after(contest)
            contest_finished.send(Contest, contest=contest)
        elif not was_live:
            contest_started.send(Contest, contest=contest)
        return contest


def _play_on(contest: Contest, step: Step, card: int | None) -> Game:
    if contest.secret_seed and card is None:
        deal = shuffle.deal(bytes(contest.secret_seed))
        return play(contest.setup(), deal, contest.draw_count, step)
    if contest.secret_seed:
        raise RuleError("This contest’s deck is sealed, so its cards cannot be chosen.")
    if card is None:
        raise RuleError("This contest is played with real cards, so the site draws none.")
    return Game(contest.setup(), [*contest.cards(), card])


def _draw(contest: Contest, game: Game, by: User | None, *, own_only: bool) -> None:
    seen = contest.draw_count
    now = timezone.now()
    new = list(meaning.draws(game, after=seen))
    # The first card closes the picks and starts the clock, so it is not a manager's to draw.
    if own_only and (not seen or any(contest.field[d.turn.seat].manager != by for d in new)):
        raise NotYourTurnError
    if not seen:
        brief(contest)
    _store_draws(contest, new, by, now)
    record_odds(contest, game, since=seen)
    contest.draw_count += len(new)
    contest.stage = Stage.RUNNING
    if not contest.started_at:
        contest.started_at, contest.date = now, contest.league.today()
    if game.finished:
        contest.stage, contest.ended_at = Stage.FINISHED, now
        contest.pace, contest.due_at = "", None
        _store_results(contest, game)
    elif contest.pace:
        contest.due_step, pause = next_step_and_pause(game, contest.pace)
        # A beat counts from when the last was due, so that short delays do not add up. It keeps at
        # least half its length, and all of it after an outage.
        late = now - (contest.due_at or now)
        made_up = min(late, pause / 2) if timedelta() < late < 2 * pause else timedelta()
        due_at = now + pause - made_up
        contest.due_at = after_waiting(contest, game, due_at, now)
    publish(contest, *_ADVANCED, *([] if seen else ["briefing"]))
    contest.just_played = (contest.revision, game)


def _store_draws(contest: Contest, new: list[meaning.Drawn], by: User | None, at: datetime) -> None:
    """By COPY, since making a model for each of a whole contest's cards takes longer than play."""
    columns = "contest_id, entry_id, by_id, at, number, minute, purpose, card, meaning"
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {Draw._meta.db_table} ({columns}) FROM STDIN") as copy,
    ):
        for drawn in new:
            whose = (contest.pk, contest.field[drawn.turn.seat].pk, by and by.pk, at)
            what = (drawn.number, drawn.turn.minute, drawn.purpose.value, drawn.card, drawn.meaning)
            copy.write_row((*whose, *what))


def _store_results(contest: Contest, game: Game) -> None:
    for placing in placings(game):
        entry = contest.field[placing.line.seat]
        entry.place, entry.total, entry.status = placing.place, placing.total, placing.line.status
    Entry.objects.resave(contest.field, ["place", "total", "status"])
