"""How every address under /api/ answers: in JSON, with an ETag, and in JSON when it fails too."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import conditional_page

from contests.league.api.shapes import Error

Q = TypeVar("Q", bound=msgspec.Struct)

_JSON = "application/json"
_REASONS = {
    HTTPStatus.BAD_REQUEST: (
        "The address has a NUL character or too many parameters, or names a host that this site "
        "does not serve."
    ),
    HTTPStatus.NOT_FOUND: (
        "Nothing is at this address, or you may not watch its league. A private league needs "
        "?watch= and the token from its watch link. /api/openapi.json lists the addresses."
    ),
    HTTPStatus.METHOD_NOT_ALLOWED: "The API is read-only: use GET or HEAD.",
    HTTPStatus.SERVICE_UNAVAILABLE: "The site cannot answer just now. Try again shortly.",
}


class ApiError(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def json_view(view: Callable[..., object]) -> Callable[..., HttpResponse]:
    """Send what the view returns as JSON, or 304 to a caller who has just that already."""

    @conditional_page
    @wraps(view)
    def answer(request: HttpRequest, **ids: Any) -> HttpResponse:
        try:
            return HttpResponse(msgspec.json.encode(view(request, **ids)), _JSON)
        except ApiError as error:
            return _failure(error.status, str(error))

    return answer


def read_query(request: HttpRequest, shape: type[Q]) -> Q:
    """A parameter with no value counts as left out. An unknown one is refused, as a likely slip."""
    given = {name: value for name, value in request.GET.items() if value and name != "watch"}
    if unknown := sorted(given.keys() - shape.__struct_fields__):
        known = ", ".join([*shape.__struct_fields__, "watch"])
        reason = f"There is no parameter {unknown[0][:40]!r}. This address takes {known}."
        raise ApiError(HTTPStatus.BAD_REQUEST, reason)
    if repeated := [name for name in given if len(set(request.GET.getlist(name))) > 1]:
        raise ApiError(HTTPStatus.BAD_REQUEST, f"{repeated[0]}: Give it one value only.")
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        fault, _, where = str(error).rpartition(" - at `$.")
        reason = f"{where.rstrip('`')}: {fault[:200]}. See /api/openapi.json for its values."
        raise ApiError(HTTPStatus.BAD_REQUEST, reason) from error


def _failure(status: HTTPStatus, reason: str = "") -> HttpResponse:
    body = Error(status.value, reason or _REASONS.get(status, f"{status.phrase}."))
    return HttpResponse(msgspec.json.encode(body), _JSON, status=status)


class JsonErrorsMiddleware:
    """Under /api/, refuses writes and turns the site's error pages into JSON."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not f"{request.path}/".startswith("/api/"):
            return self.get_response(request)
        if request.method not in ("GET", "HEAD"):
            refusal = _failure(HTTPStatus.METHOD_NOT_ALLOWED)
            refusal["Allow"] = "GET, HEAD"
            return refusal
        response = self.get_response(request)
        if response.status_code >= HTTPStatus.BAD_REQUEST and response["Content-Type"] != _JSON:
            response.content = _failure(HTTPStatus(response.status_code)).content
            response["Content-Type"], response["Content-Length"] = _JSON, len(response.content)
        return response
