"""Links within a league that know when they are the current page."""

from django.template import Library, RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from charts.addresses import address

register = Library()


def _link(label: str, url: str, *, current: bool) -> SafeString:
    marked = '<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>'
    return format_html(marked, url, label)


@register.simple_tag(takes_context=True)
def section(context: RequestContext, label: str, name: str, also: str = "") -> SafeString:
    url = address(name, context["league"].slug)
    return _link(label, url, current=context.request.path.startswith((url, also or url)))


@register.simple_tag(takes_context=True)
def tab(
    context: RequestContext, label: str, name: str, *args: int, deep: bool = False
) -> SafeString:
    """A `deep` tab is also current on the pages under it."""
    url, path = address(name, context["league"].slug, *args), context.request.path
    return _link(label, url, current=path.startswith(url) if deep else path == url)
