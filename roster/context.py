from typing import Any

from django.http import HttpRequest

from roster.owner import sign_up_is_open


def league(request: HttpRequest) -> dict[str, Any]:
    """The league that a page belongs to, and what this visitor can do in it."""
    return {
        "league": getattr(request, "league", None),
        "can": {ability.value: True for ability in getattr(request, "can", ())},
    }


def site(_request: HttpRequest) -> dict[str, Any]:
    """A function, so that only the pages that mention sign-up pay for the query."""
    return {"sign_up_is_open": sign_up_is_open}
