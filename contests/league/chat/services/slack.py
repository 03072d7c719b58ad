"""A Slack incoming webhook."""

import html
import re
from typing import Any

from django.utils.formats import date_format
from requests import Request

from charts.names import tidy
from contests.league.chat.models import Chat, Message
from contests.league.chat.post import Post
from contests.league.chat.services.format import Format, fitted

MOST_IN_A_SECTION = 3000


def escape(text: str) -> str:
    return html.escape(tidy(text), quote=False)


def _request(chat: Chat, _message: Message, post: Post) -> Request:
    """Slack's markup has no escape for `*` or `_`, so users' text goes only in plain sections."""
    texts = [[post.headline, *post.lines]]
    if post.spoiler and chat.open_results:  # Slack has no spoiler tag.
        texts.append(list(post.spoiler))
    plain = [fitted(map(escape, lines), MOST_IN_A_SECTION) for lines in texts]
    marked_up = _marked_up(chat, post)
    blocks: list[dict[str, object]] = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}
        for text in plain
    ]
    blocks.append(
        {"type": "section", "text": {"type": "mrkdwn", "text": marked_up, "verbatim": True}}
    )
    if post.picture and post.picture.url:
        blocks.append({"type": "image", "image_url": post.picture.url, "alt_text": "The contest"})
    payload: dict[str, Any] = {
        "text": "\n".join([*plain, marked_up]),  # What a notification shows.
        "mrkdwn": False,
        "blocks": blocks,
        "unfurl_links": False,
    }
    return Request("POST", chat.address, json=payload)


def _marked_up(chat: Chat, post: Post) -> str:
    lines = []
    if post.deadline:
        text, at = post.deadline
        fallback = date_format(at.astimezone(chat.league.zone), "D j M, g:i a T")
        time = f"<!date^{int(at.timestamp())}^{{date_short_pretty}} at {{time}}|{fallback}>"
        lines.append(f"{text} {time}.")
    lines.append(f"<{escape(post.link.url)}|{post.link.text}>")
    if post.mentions:
        lines.append(" ".join(f"<@{each}>" for each in post.mentions))
    return "\n".join(lines)


FORMAT = Format(
    _request,
    gone={403, 404, 410},
    reason=lambda body: body.decode(errors="replace"),
    id_pattern=re.compile(r"[UW][A-Z0-9]{8,20}"),
    id_help="It looks like U012AB3CD, and is not your name. In Slack, open your own profile, "
    "press the three dots and choose Copy member ID.",
)
