"""Which names the site answers to, and which of them by plain http."""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.shortcuts import render

from gurgitate_site import logs
from gurgitate_site.environment import LOOPBACK_NAMES, url_host
from gurgitate_site.network import is_public
from gurgitate_site.outage import unavailable


class AddressMiddleware:
    """In place of Django's redirect, which knows of no home network and can loop unnoticed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            return _refuse_name(request)
        if request.is_secure() or not settings.PUBLIC_URL.startswith("https:"):
            return self.get_response(request)
        if not needs_https(request):
            response = self.get_response(request)
            for cookie in response.cookies.values():
                cookie["secure"] = ""  # A browser takes no secure cookie over plain http.
            return response
        # Only a proxy can say that a request came by https. With none, no redirect would end.
        if settings.PROXIES and request.path != "/healthz":
            return _send_to_https(request)
        return self.get_response(request)


def needs_https(request: HttpRequest) -> bool:
    """A name at home does not. Loopback does, since a proxy may pass it on for any visitor."""
    public, (name, _port) = urlsplit(settings.PUBLIC_URL), split_domain_port(request.get_host())
    if public.scheme != "https":
        return False
    if name in (url_host(public.hostname or ""), *LOOPBACK_NAMES):
        return True
    return is_public(name) and name not in settings.HOME_NAMES


def _refuse_name(request: HttpRequest) -> HttpResponse:
    logs.logger.warning(
        "Invalid HTTP_HOST header %.100r: if that name is this site's, put it in GURGITATE_URL or "
        "GURGITATE_HOME_NAMES.",
        request.headers.get("Host", ""),
    )
    reason = (
        "The site does not answer to this name. Whoever runs it can add the name, with "
        "GURGITATE_URL or GURGITATE_HOME_NAMES."
    )
    return render(None, "400.html", {"reason": reason}, status=HTTPStatus.BAD_REQUEST)


def _send_to_https(request: HttpRequest) -> HttpResponse:
    caller, scheme = request.META["REMOTE_ADDR"], request.headers.get("X-Forwarded-Proto")
    if scheme == "https":
        logs.logger.warning(
            "A proxy at %s says that a request came by https, but GURGITATE_PROXIES does not name "
            "it: add that address if the proxy is yours.",
            caller,
        )
        return unavailable("The site has not been told the address of the proxy in front of it.")
    if not scheme and "X-Forwarded-For" in request.headers:
        logs.logger.warning(
            "The proxy does not say whether a request came by https: have it send "
            "X-Forwarded-Proto."
        )
        return unavailable("The site’s proxy does not tell it whether a request came by https.")
    if not scheme:
        logs.logger.warning(
            "Sent a request from %s on to https. If that is your proxy, its visitors go round in a "
            "loop: have it send X-Forwarded-Proto, and name it in GURGITATE_PROXIES.",
            caller,
        )
    return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
