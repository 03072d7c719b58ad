"""Reading DATABASE_URL. No complaint repeats any of it that could be a part of the password."""

from typing import Any
from urllib.parse import urlsplit

import environ
import psycopg
from django.core.exceptions import ImproperlyConfigured

LIBPQ_OPTIONS = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
_DRIVER_OPTIONS = {"assume_role", "isolation_level", "prepare_threshold", "server_side_binding"}
_OPTIONS = {*LIBPQ_OPTIONS, *_DRIVER_OPTIONS, "pool"}
_FORM = (
    "Set DATABASE_URL in the form postgres://user:password@host/name, with any / ? # & or @ in the "
    "password percent-encoded."
)


def database_settings(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(_FORM)
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
        is_whole = config["NAME"] and not _password_spills(url)
    except ValueError:
        is_whole = False
    if not is_whole:
        raise ImproperlyConfigured(_FORM)
    options = config.get("OPTIONS", {})
    if unknown := sorted(options.keys() - _OPTIONS):
        if "password" in options:
            raise ImproperlyConfigured(_FORM)
        raise ImproperlyConfigured(
            f"DATABASE_URL has the option {unknown[0]}, which Postgres does not know: remove it."
        )
    return config


def _password_spills(url: str) -> bool:
    """A bare slash ends the host early, and the password is then taken for a port and a name."""
    parts = urlsplit(url.replace("[", "").replace("]", ""))
    strays = [pair for pair in parts.query.split("&") if pair.partition("=")[0] not in _OPTIONS]
    return bool(parts.path) and "@" in "".join([parts.path, parts.fragment, *strays])
