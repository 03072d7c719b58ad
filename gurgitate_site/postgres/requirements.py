"""Checks that a database meets the site's needs, so that one that does not gets a clear error."""

import secrets
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

_NOTICE_SECONDS = 5


def check_encoding(session: psycopg.Connection[Any]) -> None:
    encoding = session.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise ImproperlyConfigured(
            f"The database's encoding is {encoding}, and the site needs UTF8: point DATABASE_URL "
            "at one made with CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0."
        )


def check_may_create(session: psycopg.Connection[Any]) -> None:
    """The triggers' shared function goes in `public`, wherever the tables go."""
    denied = session.execute(
        """
        SELECT quote_ident(current_user), quote_ident(nspname) FROM pg_namespace
        WHERE nspname IN ('public', current_schema())
            AND NOT (has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE'))
        """
    ).fetchone()
    if denied:
        role, schema = denied
        raise ImproperlyConfigured(
            f"The database role {role} may not create tables in the schema {schema}: have the "
            f"database's owner run GRANT USAGE, CREATE ON SCHEMA {schema} TO {role}."
        )


def check_notifications() -> None:
    """Sends a notice from one connection to another, as each draw does for its spectators.

    A pooler in transaction mode accepts LISTEN and session locks, and then loses them.
    """
    channel, params = f"gurgitate_probe_{secrets.token_hex(8)}", connection.get_connection_params()
    with (
        psycopg.connect(**params, autocommit=True) as listener,
        psycopg.connect(**params, autocommit=True) as sender,
    ):
        listener.execute(f"LISTEN {channel}")
        sender.execute(f"NOTIFY {channel}")
        heard = list(listener.notifies(timeout=_NOTICE_SECONDS, stop_after=1))
        listener.execute(f"UNLISTEN {channel}")
    if not heard:
        raise ImproperlyConfigured(
            "The database does not pass on notifications, as happens behind a pooler in "
            "transaction mode, so spectators would see nothing: point DATABASE_URL at Postgres "
            "itself, or at a pooler in session mode."
        )
