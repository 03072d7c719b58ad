"""The tests' Postgres, whose data need not outlast the machine, and the emptying of its tables."""

import gc
from contextlib import suppress

import pytest
from django.core.management.commands import flush
from django.db import OperationalError, connection
from django.db.backends.postgresql.operations import DatabaseOperations

from tests.rig.server import wait_for
from tests.rig.workers import is_benchmarking

# Without these a killed Postgres still loses nothing. Autovacuum would find every table empty
# between tests, and Postgres would plan the next test's queries for empty tables.
TURNED_OFF = ("fsync", "full_page_writes", "autovacuum", "jit")
FILLED_BY_MIGRATING = {"django_content_type", "auth_permission"}
MOST_DEAD_BYTES = 8_000_000


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_setup, django_db_blocker):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush, "emit_post_migrate_signal", lambda *_: None)
        # On the class, since Django makes another connection while Playwright's loop runs.
        patch.setattr(DatabaseOperations, "execute_sql_flush", lambda *_: empty_tables())
        if not is_benchmarking(request.session):
            with django_db_blocker.unblock(), connection.cursor() as cursor:
                for name in TURNED_OFF:
                    cursor.execute(f"ALTER SYSTEM SET {name} = off")
                cursor.execute("SELECT pg_reload_conf()")
        yield
    gc.collect()  # A connection left by a thread that has ended would keep the database in use.


def tables():
    names = connection.introspection.django_table_names(only_existing=True)
    return sorted(set(names) - FILLED_BY_MIGRATING)


def empty_tables():
    """It can deadlock with a server's clocks, so it lets go and tries again."""
    names = tables()

    def is_emptied():
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = '300ms'; {_emptying(cursor, names)}")
            return True
        return False

    wait_for(is_emptied, "the tables to be emptied")


def _emptying(cursor, names):
    """DELETE is ten times as quick as TRUNCATE, but leaves dead rows for later queries to pass."""
    cursor.execute("SELECT sum(pg_relation_size(name)) FROM unnest(%s::text[]) name", [names])
    if cursor.fetchone()[0] > MOST_DEAD_BYTES:
        return f"TRUNCATE {', '.join(names)}"
    deletes = "".join(f"DELETE FROM {name};" for name in names)
    return f"LOCK {', '.join(names)}; SET LOCAL session_replication_role = replica; {deletes}"
