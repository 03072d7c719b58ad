"""The site's database as Postgres's own programs see it. Nothing here migrates it."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import psycopg
from django.core.management import CommandError
from django.db import OperationalError, connection
from psycopg.conninfo import make_conninfo

from gurgitate_site.postgres import programs
from gurgitate_site.postgres.url import LIBPQ_OPTIONS


class BackupError(CommandError):
    pass


@dataclass(frozen=True)
class Database:
    address: str
    password: str
    major: int
    clients: Path | None

    @classmethod
    def current(cls) -> Self:
        params = {k: v for k, v in connection.get_connection_params().items() if k in LIBPQ_OPTIONS}
        password = params.pop("password", "")
        address = make_conninfo(**params)
        with _connect(address, password) as session:
            major = session.info.server_version // 10_000
        return cls(address, password, major, programs.find_clients(major))

    def connect(self) -> psycopg.Connection[Any]:
        """Not through Django, whose first connection sets off the migrations."""
        return _connect(self.address, self.password)

    def other_schemas(self) -> list[str]:
        """Quoted. A hosting service keeps its own things in them, which the site may not read."""
        query = """
            SELECT quote_ident(nspname) FROM pg_namespace
            WHERE nspname NOT IN ('public', 'information_schema', current_schema())
                AND nspname !~ '^pg_'
        """
        try:
            with self.connect() as session:
                return [name for (name,) in session.execute(query)]
        except OperationalError as error:
            raise BackupError(str(error).partition("\n")[0]) from None

    def run(self, program: str, *arguments: str | Path, into: IO[bytes] | None = None) -> str:
        if not self.clients:
            raise BackupError(programs.clients_needed(self.major))
        address = f"--dbname={self.address}"
        return run(self.clients / program, address, *arguments, password=self.password, into=into)


def run(
    program: Path, *arguments: str | Path, password: str = "", into: IO[bytes] | None = None
) -> str:
    """The password goes in the environment, since any account can read a command line."""
    result = subprocess.run(
        [program, "--no-password", *arguments],
        env={**os.environ, **({"PGPASSWORD": password} if password else {})},
        stdin=subprocess.DEVNULL,
        stdout=into or subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        check=False,
        start_new_session=True,
    )
    if result.returncode:
        raise BackupError(" ".join(result.stderr.split()) or f"{program.name} was stopped.")
    return result.stdout or ""


def _connect(address: str, password: str) -> psycopg.Connection[Any]:
    with connection.wrap_database_errors:
        return psycopg.connect(address, password=password or None, autocommit=True)


def tables(session: psycopg.Connection[Any]) -> set[str]:
    """Those of an extension, which a hosting service may have added, are not the site's."""
    found = session.execute(
        """
        SELECT relname FROM pg_class
        WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
            AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
        """
    )
    return {name for (name,) in found}
