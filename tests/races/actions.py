"""Every action that changes something: the forms that pages offer, and the clock's jobs."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory
from django.urls import resolve

from tests.access.pages import Page

_ERROR = re.compile('class="(note )?error')


@dataclass(frozen=True)
class Answer:
    """What a person is told."""

    status: int = 200
    text: str = ""
    """The page, with its notes and messages."""
    url: str | None = None
    refuses: bool = False
    claims_success: bool = False


@cache
def _site():
    """Not Django's test client, whose signals would mix up requests that overlap."""
    return WSGIHandler()


@dataclass(frozen=True)
class Post:
    role: str
    path: str
    button: str
    fields: dict = field(compare=False)
    typed: dict = field(compare=False)
    """What the person fills in, over the values that the page gave."""
    cookies: str = field(compare=False)
    htmx: bool = field(default=False, compare=False)

    @cached_property
    def match(self):
        return resolve(urlsplit(self.path).path)

    @property
    def name(self):
        return self.match.url_name

    def __str__(self):
        return f"{self.role} {self.name} {self.path} {self.button}{' by htmx' * self.htmx}"

    def __call__(self):
        data = {
            name: SimpleUploadedFile("roster.csv", value) if isinstance(value, bytes) else value
            for name, value in (self.fields | self.typed).items()
        }
        headers = {"Cookie": self.cookies} | ({"HX-Request": "true"} if self.htmx else {})
        request = RequestFactory().post(self.path, data, headers=headers)
        request._dont_enforce_csrf_checks = True
        response = _site().get_response(request)
        request.close()
        return _read(response, list(request._messages))


def _read(response, said):
    note, levels = response.get("HX-Trigger", ""), {message.level for message in said}
    text = " ".join([response.text, note, *map(str, said)])
    shows_refusal = '"note"' in note or '"refusal":' in text or bool(_ERROR.search(text))
    return Answer(
        response.status_code,
        text,
        response.get("Location") or response.get("HX-Redirect"),
        refuses=response.status_code >= 400 or messages.ERROR in levels or shows_refusal,
        claims_success=messages.SUCCESS in levels,
    )


@dataclass(frozen=True)
class Job:
    tick: Callable
    role = "clock"

    @property
    def name(self):
        return self.tick.__module__.rpartition(".")[2]

    def __str__(self):
        return f"the clock's {self.name}"

    def __call__(self):
        self.tick()
        return Answer()


def cookies_of(client):
    return "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())


def offered(role, client, paths, typed):
    """One post for each kind of button on these pages. `typed` gives what to fill a form with."""
    found = {}
    for path in paths:
        response = client.get(path, follow=True)
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            continue
        landed = response.redirect_chain[-1][0] if response.redirect_chain else path
        for action, fields, pressed in Page(landed, response.text).posts():
            button = " ".join(f"{name}={value}" for name, [value] in pressed.items())
            filled = typed.get(resolve(urlsplit(action).path).url_name, {})
            post = Post(
                role, action, button.rstrip("0123456789 "), fields, filled, cookies_of(client)
            )
            found.setdefault(post)
    return list(found)
