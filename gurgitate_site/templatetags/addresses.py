"""Django's `url` tag, which here remembers the addresses that it has made."""

from django.template import Context, Library, defaulttags
from django.template.base import Node, Parser, Token
from django.utils.html import escape

from charts.addresses import address

register = Library()


@register.tag
def url(parser: Parser, token: Token) -> Node:
    node = defaulttags.url(parser, token)
    return node if node.kwargs or node.asvar else _AddressNode(node)


class _AddressNode(Node):
    def __init__(self, node: defaulttags.URLNode) -> None:
        self._words = [node.view_name, *node.args]

    def render(self, context: Context) -> str:
        found = address(*[word.resolve(context) for word in self._words])
        return escape(found) if context.autoescape else found
