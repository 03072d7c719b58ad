"""Autoplay is a due time on a contest's row, which any process may claim."""

from datetime import datetime, timedelta

from django.utils import timezone

from charts.pieces.faults import RuleError
from contests import play
from contests.due_work import do_due_work
from contests.engine.steps import Step
from contests.models import Contest
from contests.models.contest import IN_PLAY
from contests.pacing import next_step_and_pause
from contests.presence import after_waiting
from contests.revisions import contest_write, publish
from roster.notify import wake_clock

_FIRST_BEAT = timedelta(seconds=0.3)


def set_pace(pk: int, pace: str) -> Contest:
    """Have the contest play itself at this pace. An empty pace pauses it."""
    with contest_write(pk) as contest:
        if pace and contest.at_table:
            raise RuleError("This contest is played with real cards, so it has no autoplay.")
        if contest.stage in IN_PLAY and contest.pace != pace:
            contest.pace, contest.due_at = pace, None
            if pace:
                game, now = contest.game(), timezone.now()
                contest.due_step, _ = next_step_and_pause(game, pace)
                contest.due_at = after_waiting(contest, game, now + _FIRST_BEAT, now)
                wake_clock(Contest)
            publish(contest, "pace", "due_at", "due_step")
        return contest


def tick() -> datetime | None:
    """Advance the contest that is most overdue, and say when the next falls due."""
    return do_due_work(Contest, "league__box", _advance, always_soon=True)


def _advance(contest: Contest) -> None:
    play.advance(contest.pk, step=Step(contest.due_step), seen=contest.draw_count, by=None)
