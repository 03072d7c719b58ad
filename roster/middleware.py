from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control

from charts.queries import compiled, one_or_404
from roster import access
from roster.access import LeagueRequest
from roster.models import League


class LeagueMiddleware:
    """Guards every URL that has a league's slug in it, so that no view can forget to."""

    def __init__(self, get_response: Callable[[LeagueRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: LeagueRequest) -> HttpResponse:
        timezone.deactivate()
        response = self.get_response(request)
        if "immutable" not in response.get("Cache-Control", ""):  # A face is nobody's secret.
            patch_cache_control(response, private=True, no_cache=True)
        league = getattr(request, "league", None)
        if league and access.needs_watch_cookie(request, league):
            response.set_cookie(
                access.watch_cookie(league),
                league.watch_token,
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
            access.enter(request, one_or_404(_leagues(slug)))


@compiled
def _leagues(slug: str) -> QuerySet[League]:
    return League.objects.select_related("box").filter(slug=slug)
