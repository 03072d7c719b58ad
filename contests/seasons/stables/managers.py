"""Who runs which stable."""

from charts.names import fold
from charts.pieces.faults import Fault, RuleError
from contests.models import Entry
from contests.models.contest import IN_PLAY
from contests.seasons.models import Season
from contests.seasons.stables.draft import run_autopilots
from contests.seasons.stables.models import Draft, Stable
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Membership, User
from roster.writes import membership_of


def name_stable(season: Season, name: str, manager: User | None) -> None:
    """Found a stable, or rename one's own. With no manager, it is on autopilot."""
    with season_write(season) as stored:
        if stored.draft.phase != Draft.Phase.GATHERING:
            raise RuleError("The draft has started, so the stables are set.")
        membership = membership_of(season.league, manager) if manager else None
        stables = list(stored.stables.all())
        mine = next((s for s in stables if membership and s.manager_id == membership.pk), None)
        if twin := next((s for s in stables if fold(s.name) == fold(name) and s != mine), None):
            raise RuleError(Fault(f"There is already a stable called {twin.name}.", column="name"))
        if not mine and len(stables) >= stored.field_size:
            raise RuleError(f"Each stable needs a seat, and all {stored.field_size} are taken.")
        stable = mine or Stable(season=stored, manager=membership)
        stable.name = name
        stable.save()
        if manager:
            stable.ever_run_by.add(manager)


def remove_stable(season: Season, pk: int, user: User, *, is_host: bool) -> None:
    """Before the draft, a manager can remove their own stable, and a host can remove any."""
    with season_write(season) as stored:
        if not (stable := stored.stables.filter(pk=pk).first()):
            return
        if stored.draft.phase != Draft.Phase.GATHERING:
            raise RuleError("The draft has started, so the stables are set.")
        if not (stable.manager and stable.manager.user_id == user.pk):
            if not is_host:
                raise RuleError("Only its manager or a host can remove a stable.")
            if stable.manager:
                log(season.league, user, "removed the stable", stable.name, season_id=season.pk)
        stable.delete()


def step_down(season: Season, pk: int, user: User) -> None:
    """Before the draft the stable goes; after that it stays, on autopilot."""
    with season_write(season) as stored:
        if not (stable := stored.stables.filter(pk=pk, manager__user=user).first()):
            return
        if stored.draft.phase == Draft.Phase.GATHERING:
            stable.delete()
        else:
            hand_over(stable, None)
            log(season.league, user, "stepped down from", stable.name, season_id=season.pk)


def take_over(season: Season, pk: int, user: User) -> None:
    with season_write(season):
        membership = membership_of(season.league, user)
        if mine := season.stables.filter(manager=membership).first():
            if mine.pk != pk:
                raise RuleError(f"You already run {mine.name}.")
            return
        if not (stable := season.stables.filter(pk=pk, manager=None).first()):
            raise RuleError("Someone else runs that stable now.")
        # Or a manager could spend a rival's starts badly, and go back to their own stable.
        if other := season.stables.filter(ever_run_by=user).exclude(pk=pk).first():
            raise RuleError(f"You have run {other.name}, so can run no other this season.")
        # Otherwise a host could remove a manager, take the stable and read its entries.
        stable.secret_entries.all().delete()
        hand_over(stable, membership)
        stable.ever_run_by.add(user)
        log(season.league, user, "took over", stable.name, season_id=season.pk)


def hand_over(stable: Stable, membership: Membership | None) -> None:
    """Give the stable to a new manager, or to autopilot, which then takes its turn in a draft."""
    stable.manager = membership
    stable.save()
    seats = Entry.objects.filter(for_stable__stable=stable, contest__stage__in=IN_PLAY)
    seats.update(manager=membership.user_id if membership else None)
    run_autopilots(stable.season)
