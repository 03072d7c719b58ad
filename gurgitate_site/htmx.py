"""The headers that htmx requests need on their answers."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from contests.live.access import access_summary


class HtmxHeadersMiddleware:
    """`Vary` keeps Back from showing a cached fragment as a page. `X-Access` tells the page that
    asked what access its visitor has now."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        # Looking up the account needs the database, which may be what has just failed.
        failed = response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
        if "HX-Request" in request.headers and not failed:
            response["X-Access"] = access_summary(request.user, getattr(request, "league", None))
        return response
