"""Links to hand to other people."""

import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from roster.access import LeagueRequest
from roster.models import Visibility


def absolute(request: HttpRequest, path: str) -> str:
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


def watch_url(request: LeagueRequest, path: str) -> str:
    """The address of one of the league's pages, with the watch token if that is what opens it."""
    if request.league.visibility == Visibility.LINK:
        path += f"{'&' if '?' in path else '?'}watch={request.league.watch_token}"
    return absolute(request, path)


def qr_code(url: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(url, mask=2).save(image, kind="svg", light="#fff", border=3, omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
