"""Making, revoking and accepting invite links."""

from datetime import timedelta

from django.utils import timezone
from django.utils.formats import date_format

from charts.pieces.faults import RuleError
from roster.accounts.lifecycle import account_write
from roster.leagues.members import acting_host, end_invite, outranks
from roster.log import log
from roster.models import Invite, League, Role, User
from roster.signals import member_joined
from roster.writes import league_write

ACCEPTED = "accepted"
"""The line of the league's history that says when someone joined."""

MOST_INVITES = 20


class DeadInvite(Exception):
    """A link admits nobody, or not this account. The message tells its holder why."""


def make_invite(league: League, role: Role, lasts: timedelta, by: User) -> Invite:
    with league_write(league):
        host, now = acting_host(league, by), timezone.now()
        league.invites.filter(expires_at__lte=now).delete()
        ends = now + lasts
        if league.invites.count() >= MOST_INVITES:
            raise RuleError(f"A league can have {MOST_INVITES} links open. Revoke one first.")
        invite = league.invites.create(role=role, made_by=host, expires_at=ends)
        until = date_format(ends.astimezone(league.zone), "DATETIME_FORMAT")
        log(league, by, "made", str(invite), [("Expires", "", until)])
        return invite


def revoke_invite(league: League, pk: int, by: User) -> None:
    with league_write(league):
        acting_host(league, by)
        if invite := league.invites.filter(pk=pk).first():
            end_invite(invite, by)


def find_invite(token: str, user: User | None = None) -> Invite:
    matching = Invite.objects.filter(token=token)
    if not (invite := matching.live().select_related("league", "made_by__user").first()):
        cause = "has expired" if matching else "has been revoked, has expired or was cut short"
        raise DeadInvite(f"The link {cause}. Ask a host of the league for a new one.")
    if user and invite.barred.contains(user):
        raise DeadInvite(
            "A host removed you or lowered your role after this link was made, "
            "so it is closed to you. Ask a host for a new one."
        )
    if invite.league.archived:
        raise DeadInvite("Its league is archived. Nobody can join until a host brings it back.")
    return invite


def accept(invite: Invite, user: User) -> None:
    """Join, or rise to the invite's role. Nobody is ever moved down."""
    league = invite.league
    with account_write(user), league_write(league, even_if_archived=True):
        find_invite(invite.token, user)  # It says so if the league is archived.
        held = league.memberships.filter(user=user).values_list("role", flat=True).first()
        if outranks(invite.role, held):
            league.memberships.update_or_create(user=user, defaults={"role": invite.role})
            log(league, user, ACCEPTED, str(invite), [("Role", held or "", invite.role)])
        if not held:
            member_joined.send(League, league=league)
