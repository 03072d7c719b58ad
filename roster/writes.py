"""The transaction in which every change to a league is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from charts.pieces.faults import RuleError
from charts.writes import box_write
from roster.models import League, Membership, User


@contextmanager
def league_write(league: League, *, even_if_archived: bool = False) -> Iterator[None]:
    """Wait briefly for the league's other writes, and check that it can still be changed."""
    with box_write(pk=league.box_id) as box:
        league.box = box
        league.refresh_from_db(fields=["archived", "visibility"])
        if not even_if_archived:
            refuse_if_archived(league)
        yield


def refuse_if_archived(league: League) -> None:
    if league.archived:
        raise RuleError("The league has been archived, so nothing was changed.")


def membership_of(league: League, user: User) -> Membership:
    """Ask this inside the write, since someone can be removed after their request is let in."""
    if membership := league.memberships.filter(user=user).first():
        return membership
    raise RuleError("You are no longer in this league.")
