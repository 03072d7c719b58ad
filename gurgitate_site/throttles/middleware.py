"""Refuses an address that has tried too much. django-axes limits wrong passwords for one name."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.signals import user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gurgitate_site import addresses, logs
from gurgitate_site.throttles.counting import NAMES, RESETS, SIGN_UPS, Throttle
from roster.accounts.forms.signing_in import attempted_name

_BY_URL_NAME = {
    "sign-in": NAMES,
    "sign-in-to-join": NAMES,
    "sign-up": SIGN_UPS,
    "join": SIGN_UPS,
    "forgotten-password": RESETS,
}


class ThrottleMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        was_signed_out = request.method == "POST" and not request.user.is_authenticated
        response = self.get_response(request)
        if was_signed_out and request.user.is_authenticated:
            address, name = addresses.of_request(request), attempted_name(request, None)
            NAMES.forget(address, name)
            if _BY_URL_NAME.get(_url_name(request)) is SIGN_UPS:
                SIGN_UPS.count(address, str(request.user.pk))
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        name, address = _url_name(request), addresses.of_request(request)
        throttle = _BY_URL_NAME.get(name) if request.method in ("POST", "PUT") else None
        if throttle is None or (name == "join" and request.user.is_authenticated):
            return None
        if throttle.is_reached(address):
            return _refusal(request, throttle)
        if throttle is RESETS:
            RESETS.count(address, uuid4().hex)  # A repeat connects to the mail server too.
        return None


@receiver(user_login_failed)
def _count_name(credentials: dict[str, str], request: HttpRequest | None = None, **_: Any) -> None:
    if request:
        NAMES.count(addresses.of_request(request), attempted_name(request, credentials))


def _url_name(request: HttpRequest) -> str:
    return (request.resolver_match and request.resolver_match.url_name) or ""


def _refusal(request: HttpRequest, throttle: Throttle) -> HttpResponse:
    what = logs.describe(request.method or "", request.path_info)
    logs.refused(what, addresses.of_request(request), throttle.reason)
    minutes = settings.LIMITS.throttle_minutes
    context = {"reason": throttle.reason, "minutes": minutes}
    response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"], response["Cache-Control"] = minutes * 60, "no-store"
    return response
