from typing import Any

from django.http import HttpRequest


def league(request: HttpRequest) -> dict[str, Any]:
    """The league that a page belongs to, and what this visitor can do in it."""
    return {
        "league": getattr(request, "league", None),
        "can": {ability.value: True for ability in getattr(request, "can", ())},
    }
