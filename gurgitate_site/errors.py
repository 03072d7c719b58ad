"""Requests that no view should have to think about."""

from collections.abc import Callable
from http import HTTPStatus
from itertools import chain

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url


class RefuseNulMiddleware:
    """Postgres cannot store or compare text with a NUL in it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        fields = chain(request.GET.lists(), request.POST.lists(), [("", [request.path])])
        if any("\0" in text for name, values in fields for text in (name, *values)):
            raise BadRequest("A NUL character is not text.")
        return self.get_response(request)


class SignedOutMiddleware:
    """htmx would follow a redirect to the sign-in page, and swap that page into a fragment."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        target = response.get("Location", "").partition("?")[0]
        if target and "HX-Request" in request.headers and target == resolve_url(settings.LOGIN_URL):
            return HttpResponse("Sign in again.\n", "text/plain", status=HTTPStatus.UNAUTHORIZED)
        return response
