"""JSON for a program, signed as the Standard Webhooks specification says."""

import hmac
import re
import secrets
import time
from base64 import b64decode, b64encode

import msgspec
from requests import Request

from contests.league.chat.models import Chat, Message
from contests.league.chat.post import Post
from contests.league.chat.services.format import Format

_KEY_PREFIX = "whsec_"


def new_key() -> str:
    return _KEY_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signature(key: str, id_: str, timestamp: int, body: bytes) -> str:
    signed = f"{id_}.{timestamp}.".encode() + body
    digest = hmac.digest(b64decode(key.removeprefix(_KEY_PREFIX)), signed, "sha256")
    return f"v1,{b64encode(digest).decode()}"


def _request(chat: Chat, message: Message, post: Post) -> Request:
    data = {
        "league": chat.league.slug,
        "text": post.text,
        "spoiler": "\n".join(post.spoiler) or None,
        "url": post.link.url,
        "picture": (post.picture and post.picture.url) or None,
        "deadline": post.deadline and post.deadline.at,
        "mentions": [{"name": name, "id": chat_id or None} for name, chat_id in post.people],
        **post.facts,
    }
    body = msgspec.json.encode({"type": message.kind, "timestamp": message.made_at, "data": data})
    id_, now = str(message.uuid), int(time.time())
    headers = {
        "Content-Type": "application/json",
        "webhook-id": id_,
        "webhook-timestamp": str(now),
        "webhook-signature": signature(chat.key, id_, now, body),
    }
    return Request("POST", chat.address, headers, data=body)


FORMAT = Format(
    _request,
    gone={410},
    # The address could be any server's, and its answers are not a host's to read.
    reason=lambda _body: "",
    id_pattern=re.compile(r".+"),
    id_help="It is whatever the league’s bot knows you by. Ask whoever runs it.",
)
