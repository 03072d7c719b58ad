"""Django's mail settings, from EMAIL_URL. The settings import this, so it imports no models."""

import os
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def mail_settings(public_url: str) -> dict[str, Any]:
    """Empty without the site's public address, which is all that a mailed link is built from."""
    if not (public_url and (url := os.environ.get("EMAIL_URL"))):
        return {}
    try:
        server = environ.Env.email_url_config(url)
    except (ImproperlyConfigured, ValueError):
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(
            "Set EMAIL_URL in the form smtp+tls://user:password@host:587."
        ) from None
    sender = os.environ.get("EMAIL_FROM") or f"gurgitate@{urlsplit(public_url).hostname}"
    given = {name: value for name, value in server.items() if value}
    return given | {"DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 10}
