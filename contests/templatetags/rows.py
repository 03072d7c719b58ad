"""`{% remember %}`, for the rows of a frame. One card changes few of them."""

from collections.abc import Hashable
from functools import lru_cache

from django.template import Context, Library
from django.template.base import Node, NodeList, Parser, Token

register = Library()


@register.tag
def remember(parser: Parser, token: Token) -> Node:
    """`{% remember a b %}` renders its body once for each value of these variables.

    The body can see no others, so it cannot go stale. Each must be frozen, and compare by value.
    """
    body = parser.parse(("endremember",))
    parser.delete_first_token()
    return _RememberNode(token.split_contents()[1:], body)


class _RememberNode(Node):
    def __init__(self, names: list[str], body: NodeList) -> None:
        self._names, self.nodelist = names, body

    def render(self, context: Context) -> str:
        values = {name: context[name] for name in self._names}
        if not (slot := _slot(self, *values.values())):
            slot.append(self.nodelist.render(context.new(values)))
        return slot[0]


@lru_cache(maxsize=8192)
def _slot(_node: Node, *_values: Hashable) -> list[str]:
    """Room for the rows of some 200 contests."""
    return []
