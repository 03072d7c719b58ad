"""The request type and permission check for chart views, which know nothing about leagues."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from charts.models import Box
from charts.pieces.faults import RuleError

EDIT, READ_HISTORY = "charts.change_box", "charts.view_change"


class BoxRequest(HttpRequest):
    """A request from someone who may see this box."""

    box: Box
    slug: str
    htmx: HtmxDetails


def require(request: BoxRequest, permission: str) -> None:
    if not request.user.has_perm(permission, request.box):
        raise PermissionDenied


@contextmanager
def showing_rule_errors(request: HttpRequest) -> Iterator[None]:
    """Catch a `RuleError` and show it to the user as an error message."""
    try:
        yield
    except RuleError as error:
        messages.error(request, str(error))
