"""A stable changes hands, inside the league's write."""

from contests.models import Entry
from contests.models.contest import IN_PLAY
from contests.seasons.stables.board import Board
from contests.seasons.stables.models import Draft, LeagueStable, Queue, Stable
from contests.seasons.stables.signals import stable_handed_over
from roster.models import Membership


def set_manager(lasting: LeagueStable, manager: Membership | None) -> LeagueStable:
    if manager:  # A member runs one stable.
        LeagueStable.objects.filter(manager=manager).update(manager=None)
    lasting.manager = manager
    lasting.save()
    return lasting


def hand_over(stable: Stable, membership: Membership | None) -> None:
    """Give the stable to a new manager, or to autopilot, which then takes its turn in a draft."""
    stable.manager = membership
    stable.save()
    set_manager(stable.league_stable, membership)
    Queue.objects.filter(stable=stable).delete()
    if membership:
        # Otherwise a host could remove a manager, take the stable and read its entries.
        stable.secret_entries.all().delete()
        stable.ever_run_by.add(membership.user_id)
        stable.season.draft.sitting_out.remove(membership)
    seats = Entry.objects.filter(for_stable__stable=stable, contest__stage__in=IN_PLAY)
    seats.update(manager=membership.user_id if membership else None)
    if Draft.objects.filter(up=stable).exists():
        Board(stable.season).move_on()
    stable_handed_over.send(Stable, stable=stable)
