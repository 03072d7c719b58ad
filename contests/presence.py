"""Autoplay's wait for a manager who is there.

A manager's open page says so every few seconds. That is kept on their seat, where any process can
read it, and is never published, so no frame tells who is watching.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from contests.engine.game import Game
from contests.models import Contest
from contests.models.contest import IN_PLAY
from contests.revisions import contest_write
from roster.models import User

WAIT = timedelta(seconds=6)
STAYS_FOR = timedelta(seconds=25)
"""Longer than two of the page's reports, which static/js/my-turn.js sends."""


def after_waiting(contest: Contest, game: Game, due_at: datetime, since: datetime) -> datetime:
    """When autoplay should draw. That is later if a turn opens, and its manager is there.

    `since` is when the turn came up. The contest's first card is nobody's to wait for.
    """
    if not (game.turns and game.waiting) or game.waiting.turn.draws:
        return due_at
    until = contest.field[game.waiting.turn.seat].manager_here_until
    return max(due_at, since + WAIT) if until and until > timezone.now() else due_at


def report(pk: int, manager: User, *, is_here: bool) -> None:
    """A manager who arrives just as their turn comes up gets what is left of the wait."""
    with contest_write(pk) as contest:
        if contest.stage not in IN_PLAY:
            return
        until = timezone.now() + STAYS_FOR if is_here else None
        contest.entries.filter(manager=manager).update(manager_here_until=until)
        if is_here and contest.due_at:
            due_at = after_waiting(contest, contest.game(), contest.due_at, contest.touched_at)
            Contest.objects.filter(pk=pk).exclude(due_at=due_at).update(due_at=due_at)
