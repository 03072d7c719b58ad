"""The transaction in which every change to a league is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from charts.pieces.faults import RuleError
from charts.queries import compiled
from charts.writes import box_write
from roster.models import League, Membership, User


@contextmanager
def league_write(league: League, *, even_if_archived: bool = False) -> Iterator[None]:
    """Wait briefly for the league's other writes, and check that it can still be changed."""
    with box_write(pk=league.box_id) as box:
        league.box = box
        [(league.archived, league.visibility)] = _state(league.pk)
        if not even_if_archived:
            refuse_if_archived(league)
        yield


def refuse_if_archived(league: League) -> None:
    if league.archived:
        raise RuleError("The league has been archived, so nothing was changed.")


def membership_of(league: League, user: User) -> Membership:
    """Ask this inside the write, since someone can be removed after their request is let in."""
    for membership in _memberships(league.pk, user.pk):
        membership.league = league
        return membership
    raise RuleError("You are no longer in this league.")


@compiled
def _state(league: int) -> QuerySet[League, tuple[bool, str]]:
    return League.objects.filter(pk=league).values_list("archived", "visibility")


@compiled
def _memberships(league: int, user: int | None) -> QuerySet[Membership]:
    return Membership.objects.filter(league=league, user=user)
