"""Cookie names of this site's own, because a browser shares a host's cookies among its ports.

Names change here, on the way in and out, since the tag needs the secret key, and reading the
settings must not create that.
"""

from functools import cache

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.utils.crypto import salted_hmac

from contests.live.asgi import Message, Scope, Send

_MESSAGES = CookieStorage.cookie_name.encode()
_NAMES = (settings.SESSION_COOKIE_NAME.encode(), settings.CSRF_COOKIE_NAME.encode(), _MESSAGES)


@cache
def tag() -> bytes:
    """The same on every server of one site. Two sites may share a data folder, and so a key."""
    digest = salted_hmac("cookie names", settings.DATABASES["default"]["NAME"], algorithm="sha256")
    return b"_" + digest.hexdigest()[:8].encode()


def untag_cookies(scope: Scope) -> None:
    """A sign-in under the plain name still counts, until there is one under the tagged name.

    A message under the plain name is dropped, or it would be shown for ever.
    """
    sent = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    if not sent:
        return
    pairs = (each.strip().partition(b"=") for each in sent.split(b";"))
    cookies = {name: value for name, _, value in pairs if name != _MESSAGES}
    for name in _NAMES:
        if name + tag() in cookies:
            cookies[name] = cookies.pop(name + tag())
    others = [header for header in scope["headers"] if header[0] != b"cookie"]
    scope["headers"] = [*others, (b"cookie", b"; ".join(map(b"=".join, cookies.items())))]


def tagging_cookies(send: Send) -> Send:
    async def send_tagged(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [
                (name, _tagged(value) if name == b"set-cookie" else value)
                for name, value in message["headers"]
            ]
        await send(message)

    return send_tagged


def _tagged(cookie: bytes) -> bytes:
    name, _, rest = cookie.strip().partition(b"=")
    return name + tag() + b"=" + rest if name in _NAMES else cookie
