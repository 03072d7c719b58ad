"""Who runs which stable. Every change takes the league's box first, so none can race another."""

from django.db import transaction

from charts.contents import lock
from charts.names import fold
from charts.pieces.faults import RuleError
from contests.models import Entry
from contests.models.contest import IN_PLAY
from contests.seasons.models import Season
from contests.seasons.stables.models import Draft, Stable
from roster.log import log
from roster.models import Membership, User


def hold_draft(season: Season) -> Draft:
    lock(season.league.box)
    draft = Draft.objects.get(season=season)
    draft.season = season
    return draft


def note(season: Season, by: User, action: str, subject: str) -> None:
    """It shows beside the standings."""
    log(season.league, by, action, subject, season_id=season.pk)


def _membership(season: Season, user: User) -> Membership:
    if membership := season.league.memberships.filter(user=user).first():
        return membership
    raise RuleError("You are no longer in this league.")


@transaction.atomic
def name_stable(season: Season, name: str, manager: User | None) -> None:
    """Found a stable, or rename one's own. With no manager, it is on autopilot."""
    if hold_draft(season).phase != Draft.Phase.GATHERING:
        raise RuleError("The draft has started, so the stables are set.")
    membership = _membership(season, manager) if manager else None
    stables = list(season.stables.all())
    mine = next((s for s in stables if membership and s.manager_id == membership.pk), None)
    if twin := next((s for s in stables if fold(s.name) == fold(name) and s != mine), None):
        if not (manager or twin.manager_id):
            return  # A double click.
        raise RuleError(f"There is already a stable called {twin.name}.")
    if not mine and len(stables) >= season.field_size:
        raise RuleError(f"Each stable needs a seat, and all {season.field_size} are taken.")
    stable = mine or Stable(season=season, manager=membership)
    stable.name = name
    stable.save()
    if manager:
        stable.ever_run_by.add(manager)


@transaction.atomic
def step_down(season: Season, pk: int, user: User, *, is_host: bool) -> None:
    """Before the draft the stable goes; after that it stays, on autopilot."""
    gathering = hold_draft(season).phase == Draft.Phase.GATHERING
    stables = season.stables.filter(pk=pk)
    if not (gathering and is_host):
        stables = stables.filter(manager__user=user)
    if not (stable := stables.first()):
        return
    if not gathering:
        _hand_to(stable, None)
        note(season, user, "stepped down from", stable.name)
        return
    if stable.manager and stable.manager.user_id != user.pk:
        note(season, user, "removed the stable", stable.name)
    stable.delete()


@transaction.atomic
def take_over(season: Season, pk: int, user: User) -> None:
    hold_draft(season)
    membership = _membership(season, user)
    if mine := season.stables.filter(manager=membership).first():
        if mine.pk != pk:
            raise RuleError(f"You already run {mine.name}.")
    elif stable := season.stables.filter(pk=pk, manager=None).first():
        # Or a manager could spend a rival's starts badly, and go back to their own stable.
        if other := season.stables.filter(ever_run_by=user).exclude(pk=pk).first():
            raise RuleError(f"You have run {other.name}, so can run no other this season.")
        # Otherwise a host could remove a manager, take the stable and read its entries.
        stable.sealed.all().delete()
        _hand_to(stable, membership)
        stable.ever_run_by.add(user)
        note(season, user, "took over", stable.name)
    else:
        raise RuleError("Someone else runs that stable now.")


def _hand_to(stable: Stable, membership: Membership | None) -> None:
    stable.manager = membership
    stable.save()
    Entry.objects.filter(
        contest__fixture__season=stable.season_id, contest__stage__in=IN_PLAY, stable=stable.name
    ).update(manager=membership.user_id if membership else None)
