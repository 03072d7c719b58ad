"""Commands to type, as this installation is run."""

from django.template import Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gurgitate_site import invocation

register = Library()


@register.simple_tag
def command(*words: str) -> SafeString:
    """For a page that anyone can read."""
    where = " in Gurgitate!’s folder" if invocation.is_run_from_clone() else ""
    return format_html("<code>{}</code>{}", invocation.short_command(" ".join(words)), where)


@register.simple_tag
def owners_command(*words: str) -> SafeString:
    """With the server's folders in it."""
    return format_html("<code>{}</code>", invocation.command(" ".join(words)))
