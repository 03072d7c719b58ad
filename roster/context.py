from functools import cache, partial
from typing import Any

from django.http import HttpRequest

from roster.access import role_in
from roster.accounts.owner import owner, sign_up_is_open
from roster.refusals import what_was_lost


def league(request: HttpRequest) -> dict[str, Any]:
    """The league that a page belongs to, and what this visitor can do in it."""
    entered = getattr(request, "league", None)
    return {
        "league": entered,
        "role": entered and role_in(request, entered),
        "lost": cache(partial(what_was_lost, request)),
        "can": {ability.value: True for ability in getattr(request, "can", ())},
    }


def site(_request: HttpRequest) -> dict[str, Any]:
    """Functions, so that only the pages that ask pay for the queries."""
    return {"sign_up_is_open": sign_up_is_open, "site_owner": owner}
