"""Bringing the database up to date, safely when several processes start at once."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from gurgitate_site.backups.releases import refuse_newer_database
from gurgitate_site.postgres import first_tables, requirements

START_UP_KEY = int.from_bytes(b"gurgitat")


def migrate() -> None:
    connection.ensure_connection()
    requirements.check_encoding(connection.connection)
    refuse_newer_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        requirements.check_may_create(connection.connection)
        requirements.check_notifications()
        with one_start_up_at_a_time():
            first_tables.make_if_none(connection)
            call_command("migrate", interactive=False, verbosity=0)


def analyse() -> None:
    """A restored table has no statistics, and without them Postgres plans its queries badly."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


@contextmanager
def one_start_up_at_a_time() -> Iterator[None]:
    # On a connection of its own, so that the lock goes with it however the work ends.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [START_UP_KEY])
        yield
