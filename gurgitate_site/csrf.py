"""Saying why a form failed the check against forgery."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render

from contests.spoilers.views import without_cookies
from gurgitate_site import addresses, logs
from gurgitate_site.https import needs_https


def refuse(request: HttpRequest, reason: str) -> HttpResponse:
    if past_the_veil := without_cookies(request):
        return past_the_veil
    cause = _cause(request, reason)
    what = logs.describe(request.method or "", request.path)
    logs.logger.warning("Refused %s from %s. %.200r", what, addresses.of_request(request), reason)
    context = {"cause": cause, "public_url": settings.PUBLIC_URL}
    return render(request, "403_csrf.html", context, status=HTTPStatus.FORBIDDEN)


def _cause(request: HttpRequest, reason: str) -> str:
    if reason.startswith("Origin"):
        return "origin"
    if reason.startswith("Referer"):
        return "referer"
    if reason != REASON_NO_CSRF_COOKIE:
        return "stale"
    sent_by_http = request.headers.get("Origin", "").startswith("http:")
    return "http" if sent_by_http and needs_https(request) else "cookies"
