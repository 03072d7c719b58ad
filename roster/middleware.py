from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.crypto import constant_time_compare, salted_hmac

from roster import access
from roster.access import LeagueRequest
from roster.models import League


def _seal(token: str) -> str:
    return salted_hmac("roster.watch", token, algorithm="sha256").hexdigest()[:32]


def is_sealed(request: HttpRequest, name: str) -> bool:
    """Whether the site set this watch cookie. Any other is a guess, and is throttled as one."""
    seal = request.COOKIES.get(f"seal_{name}", "")
    return constant_time_compare(seal, _seal(request.COOKIES[name]))


class LeagueMiddleware:
    """Guards every URL that has a league's slug in it, so that no view can forget to."""

    def __init__(self, get_response: Callable[[LeagueRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: LeagueRequest) -> HttpResponse:
        timezone.deactivate()
        response = self.get_response(request)
        patch_cache_control(response, private=True, no_cache=True)
        league = getattr(request, "league", None)
        if league and access.needs_watch_cookie(request, league):
            name, token = access.watch_cookie(league), league.watch_token
            for key, value in ((name, token), (f"seal_{name}", _seal(token))):
                response.set_cookie(
                    key,
                    value,
                    max_age=timedelta(days=365),
                    secure=settings.SESSION_COOKIE_SECURE,
                    httponly=True,
                    samesite="Lax",
                )
        return response

    def process_view(
        self, request: LeagueRequest, _view: object, _args: object, kwargs: dict[str, Any]
    ) -> None:
        if slug := kwargs.pop("slug", None):
            leagues = League.objects.select_related("box")
            access.enter(request, get_object_or_404(leagues, slug=slug))
