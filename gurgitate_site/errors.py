"""Requests that no view should have to think about."""

from collections.abc import Callable
from itertools import chain

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse


class RefuseNulMiddleware:
    """Postgres cannot store or compare text with a NUL in it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        fields = chain(request.GET.lists(), request.POST.lists(), [("", [request.path])])
        if any("\0" in text for name, values in fields for text in (name, *values)):
            raise BadRequest("A NUL character is not text.")
        return self.get_response(request)
