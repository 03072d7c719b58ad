"""Changing who is in a league. It always keeps a host."""

from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from charts.models import Change
from charts.pieces.faults import RuleError
from roster.leagues.settings import retire_watch_link
from roster.log import log
from roster.models import Invite, League, Membership, Role, User
from roster.models.invite import Invites
from roster.notify import ACCESS, notify
from roster.signals import member_left
from roster.writes import league_write

_RANKS: list[str] = [Role.MEMBER, Role.ADMIN, Role.HOST]
# The only lines of the log whose subject is an account's name.
_REMOVED, _CHANGED_ROLE = "removed", "changed the role of"
_LEFT = "left"


@dataclass(frozen=True)
class Outcome:
    """Whom a change was made to, the invite links that it ended, and those closed to them alone."""

    member: Membership
    ended: list[Invite] = field(default_factory=list)
    barred: list[Invite] = field(default_factory=list)


def outranks(role: str, other: str | None) -> bool:
    return other is None or _RANKS.index(role) > _RANKS.index(other)


def acting_host(league: League, user: User) -> Membership:
    """Ask this inside the write, since a role can be lost after a request is let in."""
    if host := league.memberships.filter(user=user, role=Role.HOST).first():
        return host
    raise PermissionDenied("Only a host can do this, and you are no longer one.")


def is_only_host(member: Membership) -> bool:
    hosts = Membership.objects.filter(league=member.league_id, role=Role.HOST)
    return member.role == Role.HOST and not hosts.exclude(pk=member.pk).exists()


def may_leave(member: Membership) -> bool:
    """An archived league with nobody else in it needs no host, and could not invite one."""
    league = member.league
    return not is_only_host(member) or (league.archived and league.memberships.count() == 1)


def was_member(league: League, user: User) -> bool:
    lines = Change.objects.filter(box=league.box_id, kind=Change.Kind.LEAGUE)
    went = Q(action=_REMOVED, subject=user.username) | Q(action=_LEFT, by=user)
    return lines.filter(went).exists()


def invites_lost_with_role(member: Membership) -> Invites:
    """A host has seen every link, and could come back through a host's under a new name."""
    live = member.league.invites.live().select_related("made_by__user").order_by("pk")
    if member.role != Role.HOST:
        return live.none()
    return live.filter(Q(made_by=member) | Q(role=Role.HOST))


def change_role(league: League, pk: int, role: Role, by: User) -> Outcome | None:
    with league_write(league, even_if_archived=role == Role.HOST):
        member = league.memberships.filter(pk=pk).first()
        if member and member.user == by and member.role == role:
            return Outcome(member)  # They have already stepped down, so are no longer a host.
        acting_host(league, by)
        if not member:
            return None
        outcome = Outcome(member)
        if outranks(member.role, role):
            outcome = _end_invites_for(member, invites_lost_with_role(member), by)
        if member.role != role:
            log(league, by, _CHANGED_ROLE, member.user.username, [("Role", member.role, role)])
            member.role = role
            member.save(update_fields=["role"])
        return outcome


def remove(
    league: League, pk: int, by: User, *, keep_watch_link: bool = False, keep_invites: bool = False
) -> Outcome | None:
    """Ends the links too, unless told to keep them: nobody can tell who is holding one."""
    with league_write(league):
        acting_host(league, by)
        if not (member := league.memberships.filter(pk=pk).first()):
            return None
        ending = invites_lost_with_role(member) if keep_invites else league.invites.live()
        outcome = _end_invites_for(member, ending, by)
        if not keep_watch_link:
            retire_watch_link(league, by)
        log(league, by, _REMOVED, member.user.username)
        _end_membership(member)
        return outcome


def leave(league: League, user: User) -> None:
    with league_write(league, even_if_archived=True):
        if member := league.memberships.filter(user=user).first():
            if not may_leave(member):
                _keep_a_host(member)
            depart(member)


def depart(member: Membership) -> None:
    log(member.league, member.user, _LEFT, "the league")
    _end_membership(member)


def _end_membership(member: Membership) -> None:
    member_left.send(Membership, member=member)
    notify(ACCESS, member.league_id)
    member.delete()


def end_invite(invite: Invite, by: User) -> None:
    log(invite.league, by, "revoked", str(invite))
    invite.delete()


def _keep_a_host(member: Membership) -> None:
    if is_only_host(member):
        raise RuleError("A league needs a host. Make someone else a host first.")


def _end_invites_for(member: Membership, ending: Invites, by: User) -> Outcome:
    """End these links and close the rest to this member, so that none gives them the role back."""
    _keep_a_host(member)
    ended = list(ending.select_related("made_by__user").order_by("pk"))
    for invite in ended:
        end_invite(invite, by)
    barred = list(member.league.invites.live())
    for invite in barred:
        invite.barred.add(member.user)
    notify(ACCESS, member.league_id)
    return Outcome(member, ended, barred)


def leagues_that_name(user: User) -> QuerySet[League]:
    """Those that this person is in, and those whose history has their name in its text."""
    joined, logged = user.memberships.values("league"), _lines_about(user.username).values("box")
    return League.objects.filter(Q(pk__in=joined) | Q(box__in=logged))


def rename_in_log(league: League, old: str, new: str) -> None:
    _lines_about(old).filter(box=league.box_id).update(subject=new)


def _lines_about(name: str) -> QuerySet[Change]:
    actions = [_REMOVED, _CHANGED_ROLE]
    return Change.objects.filter(kind=Change.Kind.LEAGUE, action__in=actions, subject=name)
