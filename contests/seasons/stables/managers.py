"""Who runs which stable."""

from django.db.models import Q, QuerySet

from charts.names import fold
from charts.pieces.faults import Fault, RuleError
from contests.seasons.models import Season
from contests.seasons.stables.board import fill_pool
from contests.seasons.stables.carrying_over import enter_season
from contests.seasons.stables.draft_log import Did, log_draft
from contests.seasons.stables.handing_over import hand_over
from contests.seasons.stables.joining import give_stables, league_stable_for, no_seat
from contests.seasons.stables.models import Draft, LeagueStable, Stable
from contests.seasons.writes import season_write
from roster.access import LeagueRequest
from roster.log import log
from roster.models import League, User
from roster.writes import league_write, membership_of


def stable_of(request: LeagueRequest, stables: list[Stable]) -> Stable | None:
    return next((s for s in stables if s.manager and s.manager.user_id == request.user.pk), None)


def name_stable(season: Season, name: str, manager: User | None) -> None:
    """Enter one's stable in the season under this name. With no manager, it is on autopilot."""
    with season_write(season) as stored:
        if stored.draft.phase != Draft.Phase.GATHERING:
            raise RuleError("The draft has started, so the stables are set.")
        membership = membership_of(season.league, manager) if manager else None
        lasting = league_stable_for(stored, name, membership)
        restyle(lasting, name, lasting.colour)
        if not stored.stables.filter(league_stable=lasting).exists():
            if stored.stables.count() >= stored.field_size:
                raise RuleError(no_seat(stored))
            enter_season(stored, lasting)
            fill_pool(stored)
        if membership:
            stored.draft.sitting_out.remove(membership)


def restyle(lasting: LeagueStable, name: str, colour: int) -> None:
    """Rename or recolour a stable, inside the league's write. A drafted season keeps its name."""
    others = lasting.league.stables.exclude(pk=lasting.pk).values_list("name", flat=True)
    undrafted = Stable.objects.filter(season__draft__phase=Draft.Phase.GATHERING)
    rivals = undrafted.filter(season__league=lasting.league_id).exclude(league_stable=lasting)
    for other in [*others, *rivals.values_list("name", flat=True)]:
        if fold(other) == fold(name) != fold(lasting.name):
            raise RuleError(Fault(f"There is already a stable called {other}.", column="name"))
    lasting.name, lasting.colour = name, colour
    lasting.save()
    undrafted.filter(league_stable=lasting).update(name=name)


def changeable_by(league: League, user: User, *, is_host: bool) -> QuerySet[LeagueStable]:
    """A manager can change their own stable, and a host any that is on autopilot."""
    theirs = Q(manager__user=user)
    return league.stables.filter(theirs | Q(manager=None) if is_host else theirs)


def change_stable(
    league: League, pk: int, by: User, *, is_host: bool, name: str, colour: int
) -> None:
    with league_write(league):
        if not (lasting := changeable_by(league, by, is_host=is_host).filter(pk=pk).first()):
            raise RuleError("Only its manager can change a stable.")
        if name != lasting.name:
            log(league, by, "renamed the stable", lasting.name, [("Name", lasting.name, name)])
        restyle(lasting, name, colour)


def _drop(stable: Stable) -> None:
    """Take a stable out of a season before its draft. One with no past is gone for good."""
    if stable.manager:
        stable.season.draft.sitting_out.add(stable.manager)
    stable.delete()
    LeagueStable.objects.filter(pk=stable.league_stable_id, seasons=None).delete()
    give_stables(stable.season)


def put_on_autopilot(stable: Stable) -> None:
    """Its manager gives it up, inside the league's write. A member without a seat may get it."""
    if stable.manager:
        stable.season.draft.sitting_out.add(stable.manager)
    hand_over(stable, None)
    give_stables(stable.season)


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
                log_draft(stored, user, Did.REMOVED, stable.name)
        _drop(stable)


def step_down(season: Season, pk: int, user: User) -> None:
    """Before the draft the stable goes; after that it stays, on autopilot."""
    with season_write(season) as stored:
        if not (stable := stored.stables.filter(pk=pk, manager__user=user).first()):
            return
        if stored.draft.phase == Draft.Phase.GATHERING:
            _drop(stable)
        else:
            put_on_autopilot(stable)
            log(season.league, user, "stepped down from", stable.name, season_id=season.pk)


def take_over(season: Season, pk: int, user: User) -> None:
    with season_write(season) as stored:
        membership = membership_of(season.league, user)
        if mine := season.stables.filter(manager=membership).first():
            if mine.pk != pk:
                raise RuleError(f"You already run {mine.name}.")
            return
        if not (stable := stored.stables.filter(pk=pk, manager=None).first()):
            raise RuleError("Someone else runs that stable now.")
        # Or a manager could spend a rival's starts badly, and go back to their own stable.
        if other := season.stables.filter(ever_run_by=user).exclude(pk=pk).first():
            raise RuleError(f"You have run {other.name}, so can run no other this season.")
        hand_over(stable, membership)
        log(season.league, user, "took over", stable.name, season_id=season.pk)
