"""Making, revoking and accepting invite links."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from charts.pieces.faults import RuleError
from roster.leagues import DOUBLE_CLICK
from roster.log import log
from roster.models import Invite, League, Role, User
from roster.people.accounts import hold_account
from roster.people.members import acting_host, hold, outranks

MOST_INVITES = 20


class DeadInvite(Exception):
    """It is expired, revoked, unknown or closed to this account, or its league is archived."""


@transaction.atomic
def make_invite(league: League, role: Role, lasts: timedelta, by: User) -> Invite:
    hold(league)
    host, now = acting_host(league, by), timezone.now()
    league.invites.filter(expires_at__lte=now).delete()
    ends = now + lasts
    twins = host.invites.filter(role=role, expires_at__range=(ends - DOUBLE_CLICK, ends))
    if twin := twins.filter(barred=None).first():
        return twin
    if league.invites.count() >= MOST_INVITES:
        raise RuleError(f"A league can have {MOST_INVITES} links open. Revoke one first.")
    invite = league.invites.create(role=role, made_by=host, expires_at=ends)
    until = date_format(ends.astimezone(league.zone), "DATETIME_FORMAT")
    log(league, by, "made", str(invite), [("Expires", "", until)])
    return invite


@transaction.atomic
def revoke_invite(league: League, pk: int, by: User) -> None:
    hold(league)
    acting_host(league, by)
    if invite := league.invites.filter(pk=pk).first():
        log(league, by, "revoked", str(invite))
        invite.delete()


def find_invite(token: str, user: User | None = None) -> Invite:
    invites = Invite.objects.live().filter(token=token, league__archived=False)
    invites = invites.select_related("league", "made_by__user")
    if invite := (invites.exclude(barred=user) if user else invites).first():
        return invite
    raise DeadInvite


@transaction.atomic
def accept(invite: Invite, user: User) -> None:
    """Join, or rise to the invite's role. Nobody is ever moved down."""
    league = invite.league
    if not hold_account(user):
        raise DeadInvite
    hold(league)
    find_invite(invite.token, user)
    held = league.memberships.filter(user=user).values_list("role", flat=True).first()
    if outranks(invite.role, held):
        league.memberships.update_or_create(user=user, defaults={"role": invite.role})
        log(league, user, "accepted", str(invite), [("Role", held or "", invite.role)])
