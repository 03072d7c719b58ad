"""What a phone needs to put the site on its home screen."""

from functools import cache

import resvg_py
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import conditional_page, require_safe

_INK, _PAPER = "#231a14", "#fbf5e6"
_SIZES = (180, 192, 512)
"""The first is the one that iOS asks for."""


@require_safe
@conditional_page
def manifest(_request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": reverse("icon", args=[size]),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in _SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Gurgitate!",
        "short_name": "Gurgitate!",
        "description": "The card game of competitive eating.",
        "start_url": reverse("home"),
        "display": "minimal-ui",  # It keeps Back and Reload, which the pages do not repeat.
        "theme_color": _INK,
        "background_color": _PAPER,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@conditional_page
def icon(_request: HttpRequest, size: int) -> HttpResponse:
    if size not in _SIZES:
        raise Http404
    return HttpResponse(_drawn(size), "image/png")


@cache
def _drawn(size: int) -> bytes:
    """The tab's icon with a margin, since each phone cuts its own shape out of the square."""
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 42 42">'
        '<image href="icon.svg" width="32" height="32"/></svg>'
    )
    folder = str(finders.find("icon.svg")).removesuffix("icon.svg")
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        resources_dir=folder,
        width=size,
        height=size,
        background=_INK,
        skip_system_fonts=True,
    )
