"""Django's mail settings, from EMAIL_URL. The settings import this, so it imports no models."""

import os
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def mail_settings(public_url: str) -> dict[str, Any]:
    """Empty without the site's public address, which is all that a mailed link is built from."""
    if not (public_url and (url := os.environ.get("EMAIL_URL"))):
        return {}
    try:
        server = _server(url)
    except (ImproperlyConfigured, ValueError):
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(
            "Set EMAIL_URL in the form smtp+tls://user:password@host:587, with any / ? or # in "
            "the password percent-encoded."
        ) from None
    sender = os.environ.get("EMAIL_FROM") or f"gurgitate@{urlsplit(public_url).hostname}"
    return server | {"DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 10}


def _server(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    if "@" in parts.path + parts.query + parts.fragment:
        raise ValueError("A part of the password would be taken for the host.")
    if parts.scheme == "smtps":  # TLS from the first byte. django-environ takes it for STARTTLS.
        parts = parts._replace(scheme="smtp+ssl")
    given = environ.Env.email_url_config(parts.geturl())
    given["EMAIL_PORT"] = given["EMAIL_PORT"] or _PORTS.get(parts.scheme)
    return {name: value for name, value in given.items() if value}
