"""Where a visitor goes from the veil."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

JUST_THIS_PAGE = "spoilers=show"
"""In an address, lifts the veil and remembers nothing: for a television, or with no cookies."""


def unveiled(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(query=f"{parts.query}&{JUST_THIS_PAGE}".lstrip("&")).geturl()


def is_unveiled(request: HttpRequest) -> bool:
    return JUST_THIS_PAGE in request.META.get("QUERY_STRING", "").split("&")


def onward(request: HttpRequest) -> str:
    """The page of this site that the visitor was on their way to, if any."""
    address = request.POST.get("next") or request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours and address.isprintable() else ""
