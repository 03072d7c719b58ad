"""The site's database as Postgres's own programs see it. Nothing here migrates it."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import psycopg
from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from gurgitate_site.postgres import programs

_LIBPQ_OPTIONS = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}


class BackupError(CommandError):
    pass


@dataclass(frozen=True)
class Database:
    address: str
    password: str
    major: int
    clients: Path

    @classmethod
    def current(cls) -> Self:
        params = {
            k: v for k, v in connection.get_connection_params().items() if k in _LIBPQ_OPTIONS
        }
        password = params.pop("password", "")
        address = make_conninfo(**params)
        with _connect(address, password) as session:
            major = session.info.server_version // 10_000
        return cls(address, password, major, programs.find_clients(major))

    def connect(self) -> psycopg.Connection[Any]:
        """Not through Django, whose first connection sets off the migrations."""
        return _connect(self.address, self.password)

    def run(self, program: str, *arguments: str | Path, into: IO[bytes] | None = None) -> str:
        """The password goes in the environment, since any account can read a command line."""
        result = subprocess.run(
            [self.clients / program, "--no-password", *arguments],
            env={**os.environ, **({"PGPASSWORD": self.password} if self.password else {})},
            stdin=subprocess.DEVNULL,
            stdout=into or subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            check=False,
            start_new_session=True,
        )
        if result.returncode:
            raise BackupError(" ".join(result.stderr.split()) or f"{program} was stopped.")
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
