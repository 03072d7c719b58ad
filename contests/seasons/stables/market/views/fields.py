"""Reading ids from a request."""

from django.http import QueryDict

from charts.fields import ids


def first_id(sent: QueryDict, name: str) -> int:
    """0, which is nothing's id, if there is none. The action then says what is missing."""
    return next(iter(ids(sent.getlist(name))), 0)
