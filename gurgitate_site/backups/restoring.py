"""Putting a backup in place of what the database holds, in one transaction."""

import dataclasses
import tempfile
import time
from pathlib import Path
from typing import Any

from django.db import connection
from psycopg import Connection, sql

from charts.models import Change
from gurgitate_site.backups.archive import Archive
from gurgitate_site.backups.database import BackupError, Database, tables
from gurgitate_site.backups.folder import BEFORE_RESTORE, back_up, private_cluster
from gurgitate_site.backups.releases import unknown_migration
from gurgitate_site.postgres import requirements
from gurgitate_site.postgres.schema import START_UP_KEY
from roster.eaters.editing import OFF_SEASON_ACTIONS
from roster.leagues.founding import DEMO


def restore(database: Database, path: Path, *, replace: bool) -> Path | None:
    """Returns the backup of what was replaced, if one was kept."""
    archive = Archive.open(path)
    _check_release(archive)
    with tempfile.TemporaryDirectory() as folder, database.connect() as session:
        requirements.check_encoding(session)
        requirements.check_may_create(session)
        requirements.check_notifications()
        session.execute("SELECT pg_advisory_lock(%s)", [START_UP_KEY])
        _check_alone(session)
        has_data = _has_data(session)
        if has_data and not replace:
            raise BackupError(
                "This site already has data. Add --replace to put the backup over it."
            )
        # Unpacked first, since keeping another backup may delete this one as the oldest.
        script = Path(folder) / "restore.sql"
        [(schema,)] = session.execute("SELECT current_schema()")
        archive.unpack(script, schema)
        kept = back_up(database, BEFORE_RESTORE) if has_data else None
        _check_alone(session)
        dataclasses.replace(database, clients=archive.clients).run(
            "psql",
            *("--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"),
            *(f"--command={_sql_to_drop_everything(session)}", f"--file={script}"),
        )
    if cluster := private_cluster():
        cluster.new_marker.unlink(missing_ok=True)  # Or `serve` would add the demo league.
    return kept


def _check_release(archive: Archive) -> None:
    applied = archive.migrations()
    if ("roster", "0001_initial") not in applied:
        raise BackupError(f"{archive.path} does not hold a Gurgitate! site.")
    if unknown := unknown_migration(applied):
        raise BackupError(
            f"{archive.path} was made by a newer Gurgitate!, with the migration {unknown}. "
            "Upgrade this one first."
        )


def _check_alone(session: Connection[Any]) -> None:
    """A server always has a connection open. One that has just closed may linger a moment."""
    others = """
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND usename = current_user
            AND backend_type = 'client backend' AND pid <> pg_backend_pid()
    """
    for _ in range(10):
        if not session.execute(others).rowcount:
            return
        time.sleep(0.1)
    raise BackupError("A server or another command is using the database. Stop it first.")


def _has_data(session: Connection[Any]) -> bool:
    """More than a first start makes. With no accounts, only an import can have changed the demo."""
    found = tables(session)
    if found - {"django_migrations", *connection.introspection.django_table_names()}:
        return True
    signs = {
        "roster_user": sql.SQL("is_active OR password NOT LIKE '!%'"),  # Not the demo's managers.
        "roster_league": sql.SQL("slug <> {}").format(DEMO),
        "charts_change": sql.SQL("kind IN ({}, {}) AND action <> ALL({})").format(
            Change.Kind.EATER.value, Change.Kind.CHART.value, list(OFF_SEASON_ACTIONS)
        ),
    }
    query = sql.SQL("SELECT FROM {} WHERE {} LIMIT 1")
    return any(
        session.execute(query.format(sql.Identifier(table), sign)).rowcount
        for table, sign in signs.items()
        if table in found
    )


def _sql_to_drop_everything(session: Connection[Any]) -> str:
    """Not pg_restore's --clean, which would leave the tables that an older backup lacks."""
    triggers = session.execute(
        "SELECT oid::regprocedure::text FROM pg_proc WHERE proname ~ '^_?pgtrigger_'"
    )
    drops = [f"DROP TABLE {sql.Identifier(name).as_string()} CASCADE;" for name in tables(session)]
    drops += [f"DROP FUNCTION {function} CASCADE;" for (function,) in triggers]
    return " ".join(["SET client_min_messages = warning;", *drops])
