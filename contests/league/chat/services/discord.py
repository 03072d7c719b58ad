"""A Discord webhook."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from requests import Request

from charts.names import tidy
from contests.league.chat.models import Chat, Message
from contests.league.chat.post import Post
from contests.league.chat.services.format import Format, fitted

MOST_CONTENT, MOST_DESCRIPTION = 2000, 4096
_MUSTARD = 0xF2B417
_FILE = "contest.png"
# Markdown, mentions, the colon of a link or an emoji, and whatever would begin a list.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^-")
_LIST_NUMBER = re.compile(r"^(\d+)\.")


def escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", tidy(text)))


def _request(chat: Chat, _message: Message, post: Post) -> Request:
    parts = urlsplit(chat.address)
    # Without `wait`, a message that was not saved is answered as one that was.
    url, query = parts._replace(query="").geturl(), dict(parse_qsl(parts.query), wait="true")
    embed: dict[str, object] = {}
    if description := _description(post):
        embed["description"] = description
    if post.picture:
        embed["image"] = {"url": f"attachment://{_FILE}"}
    payload: dict[str, Any] = {
        "content": _content(post),
        "embeds": [{"color": _MUSTARD, **embed}] if embed else [],
        "allowed_mentions": {"parse": [], "users": post.mentions},
    }
    if not post.picture:
        return Request("POST", url, params=query, json=payload)
    # It is uploaded, since Discord could not fetch it from a private league or a home network.
    payload["attachments"] = [{"id": 0, "filename": _FILE}]
    files = {
        "payload_json": (None, json.dumps(payload).encode(), "application/json"),
        "files[0]": (_FILE, post.picture.png(), "image/png"),
    }
    return Request("POST", url, params=query, files=files)


def _content(post: Post) -> str:
    """Mentions ping only from here, and not from an embed."""
    lines = [f"**{escape(post.headline)}**"]
    if post.deadline:
        at = int(post.deadline.at.timestamp())
        lines.append(f"{post.deadline.text} <t:{at}:f> (<t:{at}:R>).")
    lines.append(f"[{post.link.text}](<{post.link.url}>)")
    if post.mentions:
        lines.append(" ".join(f"<@{each}>" for each in post.mentions))
    return fitted(lines, MOST_CONTENT)


def _description(post: Post) -> str:
    shown = fitted(map(escape, post.lines), MOST_DESCRIPTION // 2)
    if not post.spoiler:
        return shown
    hidden = fitted(map(escape, post.spoiler), MOST_DESCRIPTION - 2 * len(shown) - 10)
    # The space keeps an escaped bar at the end of a name apart from the closing bars.
    return f"{shown}\n||{hidden} ||".lstrip()


def _reason(body: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(body)["message"])
    return ""


FORMAT = Format(
    _request,
    gone={401, 404},
    reason=_reason,
    id_pattern=re.compile(r"[1-9][0-9]{16,17}|[1-8][0-9]{18}"),  # It must fit in 63 bits.
    id_help="It is a number of 17 to 19 digits, not your name. In Discord, turn on Developer Mode "
    "under Settings, Advanced. Then open your own profile and choose Copy User ID.",
)
