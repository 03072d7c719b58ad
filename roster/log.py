"""The record of what hosts and admins did."""

from collections.abc import Iterable

from charts.models import Change
from roster.models import League, User


def log(
    league: League,
    by: User | None,
    action: str,
    subject: str,
    edits: Iterable[Iterable[str]] = (),
    season_id: int | None = None,
) -> None:
    Change.objects.create(
        box_id=league.box_id,
        by=by,
        kind=Change.Kind.SEASON if season_id else Change.Kind.LEAGUE,
        subject_id=season_id,
        action=action,
        subject=subject,
        edits=list(edits),
    )
