"""Who may stay on a stream: the page's access rule, asked without the middleware."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest

from contests.live.asgi import Scope
from roster.access import Can, abilities, offered_tokens
from roster.models import League

Screen: TypeAlias = Callable[[HttpRequest], bool]
"""Takes a persistent guesser's tokens off the request, and says whether it did."""


class TooManyGuesses(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a spectator showed at the door, kept so that it can be checked again."""

    league_id: int
    session: str
    tokens: tuple[str, ...]

    def admits(self, league: League) -> bool:
        if Can.WATCH in abilities(AnonymousUser(), league, self.tokens):
            return True
        request = HttpRequest()
        request.session = SessionStore(self.session)
        return Can.WATCH in abilities(get_user(request), league)


def admit(scope: Scope, contest_id: int, screen: Screen) -> Ticket:
    """Raises `Http404` for an outsider, and a `SuspiciousOperation` for a wrong host name."""
    request = ASGIRequest(scope, io.BytesIO())
    request.get_host()
    is_guessing = screen(request)
    if league := League.objects.filter(contests=contest_id).first():
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        ticket = Ticket(league.pk, session, tuple(offered_tokens(request, league)))
        if ticket.admits(league):
            return ticket
    raise TooManyGuesses if is_guessing else Http404


def lapsed(contest_id: int, tickets: Iterable[Ticket]) -> set[Ticket]:
    league = League.objects.filter(contests=contest_id).first()
    return {ticket for ticket in tickets if not (league and ticket.admits(league))}
