"""Who may stay on a stream: the page's access rule, asked without the middleware."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest

from contests.live.access import access_summary
from contests.live.asgi import Scope
from roster.access import Can, abilities, offered_tokens
from roster.models import League


@dataclass(frozen=True, slots=True)
class Credentials:
    """The session and watch tokens that a stream was opened with, kept to be checked again."""

    league_id: int
    session: str
    tokens: tuple[str, ...]
    page_access: str = ""
    """The access that the spectator's page was made for. With any other, it is out of date."""

    def allow(self, league: League) -> bool:
        request = HttpRequest()
        request.session = SessionStore(self.session)
        user = get_user(request)
        if self.page_access and self.page_access != access_summary(user, league):
            return False
        return Can.WATCH in abilities(user, league, self.tokens)


def authorise(scope: Scope, contest_id: int) -> Credentials:
    """Raises `Http404` for an outsider, and a `SuspiciousOperation` for a wrong host name."""
    request = ASGIRequest(scope, io.BytesIO())
    request.get_host()
    if league := League.objects.filter(contests=contest_id).first():
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        tokens = tuple(offered_tokens(request, league))
        credentials = Credentials(league.pk, session, tokens, request.GET.get("access", ""))
        if credentials.allow(league):
            return credentials
    raise Http404


def without_access(contest_id: int, viewers: Iterable[Credentials]) -> set[Credentials]:
    league = League.objects.filter(contests=contest_id).first()
    return {each for each in viewers if not (league and each.allow(league))}
