"""What a view of a box may count on, without knowing whose box it is."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from charts.models import Box


class BoxRequest(HttpRequest):
    """A request from someone who may see this box."""

    box: Box
    slug: str
    htmx: HtmxDetails
