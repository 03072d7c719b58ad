"""Changing who is in a league. Each change holds the league's row, so it always keeps a host."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from charts.models import Change
from charts.pieces.faults import RuleError
from roster.announce import ACCESS, announce
from roster.log import log
from roster.models import League, Membership, Role, User

_RANKS: list[str] = [Role.MEMBER, Role.ADMIN, Role.HOST]
# The only lines of the log whose subject is an account's name.
_REMOVED, _RECAST = "removed", "changed the role of"


def outranks(role: str, other: str | None) -> bool:
    return other is None or _RANKS.index(role) > _RANKS.index(other)


def hold(league: League) -> None:
    League.objects.select_for_update(no_key=True).get(pk=league.pk)


def acting_host(league: League, user: User) -> Membership:
    """Asked while the league is held, since a role can be lost after a request is let in."""
    if host := league.memberships.filter(user=user, role=Role.HOST).first():
        return host
    raise PermissionDenied


def is_only_host(member: Membership) -> bool:
    hosts = Membership.objects.filter(league=member.league_id, role=Role.HOST)
    return member.role == Role.HOST and not hosts.exclude(pk=member.pk).exists()


@transaction.atomic
def change_role(league: League, pk: int, role: Role, by: User) -> Membership | None:
    hold(league)
    member = league.memberships.filter(pk=pk).first()
    if member and member.user == by and member.role == role:
        return member  # A host who steps down with a double click is no host by the second.
    acting_host(league, by)
    if member and member.role != role:
        if outranks(member.role, role):
            _withdraw(member)
        log(league, by, _RECAST, member.user.username, [("Role", member.role, role)])
        member.role = role
        member.save(update_fields=["role"])
    return member


@transaction.atomic
def remove(league: League, pk: int, by: User) -> Membership | None:
    hold(league)
    acting_host(league, by)
    if member := league.memberships.filter(pk=pk).first():
        _withdraw(member)
        log(league, by, _REMOVED, member.user.username)
        member.delete()
    return member


@transaction.atomic
def leave(league: League, user: User) -> None:
    hold(league)
    if member := league.memberships.filter(user=user).first():
        _keep_a_host(member)
        depart(member)


def depart(member: Membership) -> None:
    log(member.league, member.user, "left", "the league")
    announce(ACCESS, member.league_id)
    member.delete()


def _keep_a_host(member: Membership) -> None:
    if is_only_host(member):
        raise RuleError("A league needs a host. Make someone else a host first.")


def _withdraw(member: Membership) -> None:
    """No link that is already out may give back what a host has taken away."""
    _keep_a_host(member)
    invites = member.league.invites
    if member.role == Role.HOST:
        # A host has seen every link, and could come back through a host's under a new name.
        invites.filter(Q(made_by=member) | Q(role=Role.HOST)).delete()
    for invite in invites.live():
        invite.barred.add(member.user)
    announce(ACCESS, member.league_id)


def rename_in_logs(old: str, new: str) -> None:
    lines = Change.objects.filter(kind=Change.Kind.LEAGUE, action__in=[_REMOVED, _RECAST])
    lines.filter(subject=old).update(subject=new)
