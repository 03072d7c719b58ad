"""A warning and a hint for each unsafe setting. `serve` and `check --deploy` print them."""

import os
from collections.abc import Iterator
from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

from gurgitate_site import environment
from gurgitate_site.network import is_public

TAG = "gurgitate"
_NEW_KEY = "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"


@checks.register(TAG, deploy=True)
def unsafe_settings(**_: Any) -> list[checks.CheckMessage]:
    return [
        checks.Warning(fault, hint=hint, id=f"{TAG}.W{number:03}")
        for number, fault, hint in (*_key_warnings(), *_address_warnings(), *_mail_warnings())
    ]


def _key_warnings() -> Iterator[tuple[int, str, str]]:
    key = os.environ.get("GURGITATE_SECRET_KEY")
    if key and (len(key) < 50 or len(set(key)) < 5):
        yield (
            1,
            "GURGITATE_SECRET_KEY is weak. Whoever guesses it can forge a password reset link.",
            f"Use 50 random characters or more: {_NEW_KEY}",
        )
    if os.environ.get("DATABASE_URL") and not key:
        yield (
            2,
            (
                "DATABASE_URL is set, but the secret key is in this machine's data folder. Another "
                "server, or a new container, would sign everyone out."
            ),
            f"Give every server the same GURGITATE_SECRET_KEY: {_NEW_KEY}",
        )


def _address_warnings() -> Iterator[tuple[int, str, str]]:
    url, listening_on = urlsplit(settings.PUBLIC_URL), os.environ.get(environment.LISTENING_ON, "")
    direct = settings.NETWORK_ADDRESS or listening_on
    if (url.scheme == "http" and is_public(url.hostname or "")) or (
        not url.scheme and is_public(direct)
    ):
        yield (
            3,
            "The site has a public address without https, so passwords travel in the clear.",
            "Put a proxy with a certificate in front, and set GURGITATE_URL to its https address.",
        )
    if url.scheme == "https" and not settings.PROXIES:
        yield (
            4,
            (
                "GURGITATE_URL is https, but no proxy is named. All visitors count as one address, "
                "so one guesser can stop the rest from signing in."
            ),
            "Set GURGITATE_PROXIES to your proxy's address, such as 127.0.0.1.",
        )
    if any(ip_network(each).prefixlen < 7 for each in settings.PROXIES):
        yield (
            5,
            "GURGITATE_PROXIES includes strangers, who can then claim to be at any address.",
            "List only the addresses that your own proxies connect from.",
        )


def _mail_warnings() -> Iterator[tuple[int, str, str]]:
    if os.environ.get("EMAIL_URL") and not settings.PUBLIC_URL:
        yield (
            6,
            "EMAIL_URL is ignored, because a mailed link needs the site's public address.",
            "Set GURGITATE_URL.",
        )
    is_encrypted = settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL
    if settings.RESET_BY_MAIL and is_public(settings.EMAIL_HOST) and not is_encrypted:
        yield (
            7,
            "Reset links go to the mail server in the clear.",
            "Start EMAIL_URL with smtp+tls:// or smtp+ssl://.",
        )
