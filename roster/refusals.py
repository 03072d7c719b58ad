"""Why a visitor is kept out of a league, and where a refused button leads back to."""

from enum import StrEnum
from pathlib import PurePosixPath

from django.http import HttpRequest
from django.urls import is_valid_path

from roster.access import watch_cookie
from roster.leagues.members import was_member
from roster.models import League, User


class Lost(StrEnum):
    MEMBERSHIP = "membership"
    WATCH_LINK = "watch link"


def what_was_lost(request: HttpRequest) -> Lost | None:
    """Only someone who once saw the league is told, so that nobody else learns that it exists."""
    league: League | None = getattr(request, "closed_league", None)
    if league is None:
        return None
    if isinstance(request.user, User) and was_member(league, request.user):
        return Lost.MEMBERSHIP
    return Lost.WATCH_LINK if watch_cookie(league) in request.COOKIES else None


def page_above(path: str) -> str:
    """A button's address lies under that of the page which it acts on."""
    above = (f"{str(parent).rstrip('/')}/" for parent in PurePosixPath(path).parents)
    return next(filter(is_valid_path, above), "/")
