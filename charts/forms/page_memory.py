"""Remembers, in the session, what each of a user's open pages has saved so far.

Back can restore a page whose `seen` field still holds the values from before its save.
Without this memory, typing one of those again would look like leaving it alone.
"""

from django.http import HttpRequest

from charts.merge import Values

# A tab's history holds 50 pages, and each save takes two of them.
MOST_PAGES = 25

_SESSION_KEY = "saved_by_page"


def saved_before(request: HttpRequest) -> dict[str, str]:
    """The values that the page which sent this request has already saved."""
    return dict(request.session.get(_SESSION_KEY, {}).get(_page(request), {}))


def remember(request: HttpRequest, values: Values) -> None:
    if values and (page := _page(request)):
        pages = request.session.get(_SESSION_KEY, {})
        latest = pages.pop(page, {}) | dict(values)
        request.session[_SESSION_KEY] = dict([*pages.items(), (page, latest)][-MOST_PAGES:])


def _page(request: HttpRequest) -> str:
    """The page's CSRF token, as an id. Django masks it anew for each page, so two tabs differ."""
    return request.POST.get("csrfmiddlewaretoken", "")
