"""The links and forms on a page, as a browser would find them."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from tests.access.table import ADMITS, READABLE


def is_sent(attrs):
    return attrs.get("type") not in {"file", "checkbox", "radio"} or "checked" in attrs


class Page(HTMLParser):
    def __init__(self, path, html):
        super().__init__()
        self.path = path
        self.links = set()
        self.inline = []
        self._fields = {}
        self._actions = {}
        self._buttons = []
        self._form = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        for name in ("href", "src", "action", "formaction", "hx-get", "data-worth", "data-address"):
            if name in attrs:
                self.links.add(urlsplit(urljoin(self.path, attrs[name])).path)
        self.inline += [
            name for name in attrs if name == "style" or name.startswith(("on", "hx-on"))
        ]
        if tag == "style" or (tag == "script" and "src" not in attrs):
            self.inline.append(tag)
        form, name = attrs.get("form", self._form), attrs.get("name")
        if tag == "form":
            self._form = attrs.get("id") or object()
            if attrs.get("method") == "post":
                self._actions[self._form] = urljoin(self.path, attrs.get("action", ""))
        elif tag == "button" and attrs.get("type") != "button":
            self._buttons.append((form, attrs))
        elif tag == "select":
            values = self._fields.setdefault(form, {}).setdefault(name, [])
            self._select = (values, len(values))
        elif tag == "option" and self._select:
            values, at = self._select
            if "selected" in attrs or len(values) == at:
                values[at:] = [attrs.get("value", "")]
        elif tag in {"input", "textarea"} and name and is_sent(attrs):
            blank = "on" if "checked" in attrs else "7" if "required" in attrs else ""
            values = self._fields.setdefault(form, {}).setdefault(name, [])
            values.append(attrs.get("value") or blank)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "select":
            self._select = None

    def posts(self):
        """Where each button posts, and what."""
        for form, attrs in self._buttons:
            if form in self._actions:
                pressed = {attrs["name"]: [attrs.get("value", "")]} if "name" in attrs else {}
                fields = self._fields.get(form, {}) | pressed
                fields.pop("csrfmiddlewaretoken", None)
                yield attrs.get("formaction", self._actions[form]), fields, pressed


def pages(world, client, role):
    """Every page that this role can open, with a contest's page at each of its stages."""
    paths = [world.path(door) for door in READABLE if role in ADMITS[door.read]]
    others = (world.scheduled, world.locked, world.finished, world.void)
    for path in paths + [contest.get_absolute_url() for contest in others]:
        response = client.get(path, follow=True)
        if response.headers["Content-Type"].startswith("text/html"):
            yield Page(
                response.redirect_chain[-1][0] if response.redirect_chain else path, response.text
            )


def posts(world, client, role):
    """One of each kind of post that this role's pages offer."""
    found = {}
    for page in pages(world, client, role):
        for action, fields, pressed in page.posts():
            verb = str(pressed.get("do", [""])[0]).partition(" ")[0]
            found.setdefault((action, verb), (action, fields))
    return list(found.values())
