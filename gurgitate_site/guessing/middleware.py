"""django-axes counts one name from one address. This counts the rest."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gurgitate_site import addresses, logs
from gurgitate_site.guessing import tokens
from gurgitate_site.guessing.strikes import NAMES, SIGN_UPS, TOKENS, Throttle
from roster.accounts.forms.signing_in import attempted_name

_WAYS_IN = {"sign-in": NAMES, "sign-in-to-join": NAMES, "sign-up": SIGN_UPS, "join": SIGN_UPS}


class GuessingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        set_aside = tokens.sets_aside_watch_tokens(request)
        was_signed_out = request.method == "POST" and not request.user.is_authenticated
        response = self.get_response(request)
        if set_aside and response.status_code == HTTPStatus.NOT_FOUND:
            return _refusal(request, TOKENS)
        if was_signed_out and request.user.is_authenticated:
            address, name = addresses.of_request(request), attempted_name(request, None)
            NAMES.forgive(address, name)
            if _WAYS_IN.get(_url_name(request)) is SIGN_UPS:
                SIGN_UPS.count(address, [str(request.user.pk)])
        return response

    def process_view(
        self, request: HttpRequest, _view: object, _args: object, parts: dict[str, Any]
    ) -> HttpResponse | None:
        name = _url_name(request)
        if name in tokens.IS_RIGHT and tokens.stops_link(request, name, parts):
            return _refusal(request, TOKENS)
        throttle = _WAYS_IN.get(name) if request.method in ("POST", "PUT") else None
        if throttle is None or (name == "join" and request.user.is_authenticated):
            return None
        is_stopped = throttle.stops(addresses.of_request(request))
        return _refusal(request, throttle) if is_stopped else None


@receiver(user_login_failed)
def _count_name(credentials: dict[str, str], request: HttpRequest | None = None, **_: Any) -> None:
    if request:
        NAMES.count(addresses.of_request(request), [attempted_name(request, credentials)])


def _url_name(request: HttpRequest) -> str:
    return (request.resolver_match and request.resolver_match.url_name) or ""


def _refusal(request: HttpRequest, throttle: Throttle) -> HttpResponse:
    what = logs.describe(request.method or "", request.path_info)
    logs.refused(what, addresses.of_request(request), throttle.reason)
    minutes = settings.LIMITS.guess_minutes
    context = {"reason": throttle.reason, "minutes": minutes}
    response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"], response["Cache-Control"] = minutes * 60, "no-store"
    return response
