"""Your move: all that waits for one person, across their leagues and seasons.

Each kind of reminder has a module, which makes a query or two for all of the leagues at once.
"""

from collections.abc import Iterable

from django.http import HttpRequest

from contests.league.your_move.claims import claim_reminders
from contests.league.your_move.drafts import draft_reminders
from contests.league.your_move.entries import entry_reminders
from contests.league.your_move.hosting import host_reminders
from contests.league.your_move.off_seasons import off_season_reminders
from contests.league.your_move.picks import pick_reminders
from contests.league.your_move.reminder import Reminder
from contests.league.your_move.seasons import seasons_of
from contests.league.your_move.trades import trade_reminders
from contests.league.your_move.waiting_contests import contest_reminders
from roster.models import User


def your_move(request: HttpRequest, also: Iterable[Reminder] = ()) -> list[Reminder]:
    """Soonest first, and then whatever has no deadline."""
    user = request.user
    if not (isinstance(user, User) and user.roles):
        return []
    seasons = seasons_of(request)
    playing = [each for each in seasons if each.mine and each.is_drafted]
    reminders = [
        *draft_reminders(user, seasons),
        *entry_reminders(playing),
        *pick_reminders(user, seasons),
        *trade_reminders(user, playing),
        *claim_reminders(user, playing),
        *off_season_reminders(user, seasons),
        *contest_reminders(user),
        *host_reminders(request, user, seasons),
        *also,
    ]
    return sorted(reminders, key=lambda reminder: reminder.rank)
