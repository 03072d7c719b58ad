"""Telling why the database cannot work. The settings import this, so it imports no models."""

import errno
import os
import shutil
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import psycopg
from django.db import Error, InterfaceError, OperationalError, connection

# Postgres takes room for its log of changes in files of this size, and stops if it cannot.
_ROOM_NEEDED = 16 * 1024 * 1024
# More rows than work_mem holds go to a temporary file. That needs no right, and changes nothing.
_WRITE_A_FILE = """
    SET LOCAL work_mem = '64kB';
    SELECT count(*) FROM generate_series(1, 10000)
"""


class DatabaseProblem(StrEnum):
    UNREACHABLE = "The site cannot reach its database."
    DISK_FULL = "The database’s disk is full, so the site cannot save anything."
    READ_ONLY = "The database is read-only, so the site cannot save anything."


def problem_behind(error: BaseException | None) -> DatabaseProblem | None:
    """None for an error that is not an outage, such as a deadlock."""
    if not isinstance(error, Error | psycopg.Error):
        return None
    state = getattr(error.__cause__ if isinstance(error, Error) else error, "sqlstate", None)
    if state == "25006":
        return DatabaseProblem.READ_ONLY
    # A failure to connect has no code, only words.
    if state == "53100" or (not state and os.strerror(errno.ENOSPC) in str(error)):
        return DatabaseProblem.DISK_FULL
    is_connection_error = isinstance(
        error, OperationalError | InterfaceError | psycopg.OperationalError
    )
    if is_connection_error and (state or "08").startswith(("08", "53", "57P")):
        folder = connection.settings_dict.get("CLUSTER")
        return (
            DatabaseProblem.DISK_FULL if folder and is_full(folder) else DatabaseProblem.UNREACHABLE
        )
    return None


def is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _ROOM_NEEDED
    return False


def find_problem() -> DatabaseProblem | None:
    """Asks the database to write, because one whose disk is full still answers reads."""
    try:
        with connection.cursor() as cursor:
            cursor.execute(_WRITE_A_FILE)
            cursor.execute("SHOW transaction_read_only")
            return DatabaseProblem.READ_ONLY if cursor.fetchone() == ("on",) else None
    except Error as error:
        return problem_behind(error) or DatabaseProblem.UNREACHABLE
