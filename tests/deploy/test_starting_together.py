from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from django.db import connection

from gurgitate_site.postgres import schema
from tests.rig.server import Server, current_database_url, wait_for

APPLIED = "SELECT app, name FROM django_migrations ORDER BY app, name"
WAITING = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


@pytest.fixture
def empty_database(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE empty")
        yield current_database_url().replace(connection.settings_dict["NAME"] + "?", "empty?")
        cursor.execute("DROP DATABASE empty WITH (FORCE)")


def test_servers_that_start_together_migrate_once(empty_database):
    servers = [Server.on_test_database(env={"DATABASE_URL": empty_database}) for _ in range(3)]
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        # Holding them at the gate makes sure that all have found the database empty.
        with psycopg.connect(empty_database, autocommit=True) as gate:
            gate.execute("SELECT pg_advisory_lock(%s)", [schema.START_UP_KEY])
            starting = threads.map(stack.enter_context, servers)
            wait_for(lambda: gate.execute(WAITING).rowcount == len(servers), "all to want the lock")
        assert all(server.running for server in starting)

    with psycopg.connect(empty_database) as new, connection.cursor() as usual:
        usual.execute(APPLIED)
        assert new.execute(APPLIED).fetchall() == usual.fetchall()
