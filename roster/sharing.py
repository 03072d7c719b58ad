"""Links to hand to other people."""

import io
import socket

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from roster.access import LeagueRequest
from roster.models import League, Visibility

# Names for this machine that mean something else, or nothing, to a phone.
ONLY_HERE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]")


def absolute(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    name, port = split_domain_port(request.get_host())
    if settings.NETWORK_ADDRESS and name in (*ONLY_HERE, socket.gethostname().lower()):
        return f"{request.scheme}://{settings.NETWORK_ADDRESS}{port and ':'}{port}{path}"
    return request.build_absolute_uri(path)


def watch_path(league: League, path: str) -> str:
    """The path of one of the league's pages, with the watch token if that is what opens it."""
    if league.visibility == Visibility.LINK:
        path += f"{'&' if '?' in path else '?'}watch={league.watch_token}"
    return path


def watch_url(request: LeagueRequest, path: str) -> str:
    return absolute(request, watch_path(request.league, path))


def qr_code(url: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(url, mask=2).save(image, kind="svg", light="#fff", border=3, omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")
