"""Reading the address that a host pastes. Nothing here uses the network, and no error quotes it."""

import re
from urllib.parse import urlsplit

from django.conf import settings

from charts.pieces.faults import RuleError
from contests.league.chat.models import Service

# Strict, so that this module and the HTTP library cannot disagree about which host is meant.
_ADDRESS = re.compile(
    r"https?://([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:\d{1,5})?([/?][!-\[\]-~]*)?",
    re.IGNORECASE | re.ASCII,
)
_PATHS = {
    Service.DISCORD: re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?"),
    Service.SLACK: re.compile(r"(/services)?/T\w+/B\w+/\w+/?"),
}
_DOMAINS = {
    Service.DISCORD: (".discord.com", ".discordapp.com", ".discord.gg"),
    Service.SLACK: (".slack.com", ".slack-gov.com"),
}


def read_address(text: str) -> str:
    if not text:
        return ""
    text = text.partition("#")[0]
    try:
        parts = urlsplit(text)
        is_address = _ADDRESS.fullmatch(text) and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise RuleError(
            "That is not a webhook’s address. It begins with https://, and has no spaces, "
            "accents, user name or password in it."
        )
    if parts.scheme != "https" and not is_allowed_private(text):
        raise RuleError("The address must begin with https://.")
    for service, domains in _DOMAINS.items():
        if f".{parts.hostname}".endswith(domains) and service_of(text) != service:
            raise RuleError(
                f"That is a link to {service.label}, but not one of its webhooks. "
                "The steps below say where to find one."
            )
    return text


def service_of(address: str) -> Service:
    """By the path alone, so that a relay or a stand-in on another host gets the same format."""
    path = urlsplit(address).path
    return next((each for each, shape in _PATHS.items() if shape.fullmatch(path)), Service.JSON)


def is_allowed_private(address: str) -> bool:
    """Whether the site's owner has named its host, with its port or with none."""
    parts = urlsplit(address)
    host = parts.hostname or ""
    host = f"[{host}]" if ":" in host else host
    port = parts.port or (443 if parts.scheme == "https" else 80)
    return not {host, f"{host}:{port}"}.isdisjoint(settings.CHAT_HOSTS)
