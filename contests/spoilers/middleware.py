from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django_htmx.http import trigger_client_event

from contests.models import Contest
from contests.spoilers import memory
from contests.spoilers.addresses import unveiled
from contests.spoilers.missed import spoilers_of
from contests.spoilers.pages import OF_ONE_CONTEST, given_away
from roster.access import LeagueRequest

SCREEN_WAITS = 30
"""Seconds, after which the big screen goes on by itself, since a television has nobody to ask."""


class VeilMiddleware:
    """Puts the veil in the place of a league's page, at that page's own address.

    It looks at the view's answer, so that refusals, redirects, downloads and JSON pass by
    themselves, as does the answer to every form.
    """

    def __init__(self, get_response: Callable[[LeagueRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: LeagueRequest) -> HttpResponse:
        response = self.get_response(request)
        if not (hasattr(request, "league") and _is_a_page(request, response)):
            return response
        spoilers = spoilers_of(request)
        if response.status_code == HTTPStatus.OK and (contests := given_away(request, spoilers)):
            response = _hold_back() if request.htmx else _veil(request, contests)
        if spoilers.has_hidden:
            patch_cache_control(response, no_store=True)  # Or Back would hide it again.
        spoilers.keep(response)
        if not request.htmx:
            memory.renew_switch(request, response)
        return response


def _is_a_page(request: LeagueRequest, response: HttpResponse) -> bool:
    return (
        request.method in {"GET", "HEAD"}
        and response.status_code in {HTTPStatus.OK, HTTPStatus.NO_CONTENT}
        and response.get("Content-Type", "").startswith("text/html")
    )


def _hold_back() -> HttpResponse:
    """A page that was open before the finish stays as it is, with all that is typed in it."""
    text = "A contest has just finished. Reload the page to watch it, or to see the result."
    return trigger_client_event(HttpResponse(status=HTTPStatus.NO_CONTENT), "note", {"text": text})


def _veil(request: LeagueRequest, contests: list[Contest]) -> HttpResponse:
    name = request.resolver_match and request.resolver_match.url_name
    context = {
        "contest": contests[0] if name in OF_ONE_CONTEST else None,
        "goes_on_after": SCREEN_WAITS if name == "screen" else None,
    }
    response = render(request, "spoilers/veil.html", context)
    if name == "screen":
        response["Refresh"] = f"{SCREEN_WAITS}; url={unveiled(request.get_full_path())}"
    return response
