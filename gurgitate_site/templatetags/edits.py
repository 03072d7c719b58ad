"""A change's old and new values. A whole food chart has 600, too many for a template's loop."""

from collections.abc import Sequence
from html import escape

from django.template import Library
from django.utils.safestring import SafeString, mark_safe

register = Library()
IN_VIEW = 6


def _list(edits: Sequence[Sequence[str]]) -> str:
    items = (
        f"<li><span>{escape(what)}</span> {old and f'<del>{escape(old)}</del>'} "
        f"{f'<ins>{escape(new)}</ins>' if new else '<i>removed</i>'}</li>"
        for what, old, new in edits
    )
    return f'<ul class="edits">{"".join(items)}</ul>'


@register.filter
def old_and_new(edits: Sequence[Sequence[str]]) -> SafeString:
    html = _list(edits[:IN_VIEW]) if edits else ""
    if rest := edits[IN_VIEW:]:
        html += f"<details><summary>{len(rest)} more</summary>{_list(rest)}</details>"
    return mark_safe(html)
