"""Finding the machine's Postgres programs, and running them as an account that Postgres accepts."""

import os
import pwd
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.backends.postgresql.features import DatabaseFeatures

OLDEST = DatabaseFeatures.minimum_database_version[0]  # type: ignore[index]


def find(major: int | None = None, *, otherwise: str = "") -> Path:
    """The folder of programs for that major version, or for any that Django supports."""
    for folder in _candidates():
        if all((folder / name).is_file() for name in ("initdb", "pg_ctl", "postgres")):
            found = _major_version(folder / "pg_ctl")
            if found == major or (major is None and found >= OLDEST):
                return folder
    if major:
        raise ImproperlyConfigured(
            f"Your data was made by Postgres {major}, whose programs are missing: install them "
            f"({_install_command(major)}) and start again.{otherwise}"
        )
    raise ImproperlyConfigured(
        f"Postgres {OLDEST} or later is missing: install it ({_install_command(None)}) and put "
        "its programs on PATH, or set DATABASE_URL to use an existing server."
    )


def clients() -> dict[int, Path]:
    """The folders that hold the programs for backups, by major version."""
    versions: dict[int, Path] = {}
    for folder in chain(_candidates(), map(Path, os.get_exec_path())):
        if all((folder / name).is_file() for name in ("pg_dump", "pg_restore", "psql")):
            versions.setdefault(_major_version(folder / "pg_dump"), folder)
    return versions


def find_clients(major: int) -> Path | None:
    """The folder whose pg_dump is nearest to the server's version. An older one would refuse it."""
    return next((folder for found, folder in sorted(clients().items()) if found >= major), None)


def clients_needed(major: int) -> str:
    return (
        f"Backups need pg_dump, pg_restore and psql from Postgres {major} or later: install them "
        f"({_install_command(major)}) and put them on PATH."
    )


def _candidates() -> Iterator[Path]:
    for entry in os.get_exec_path():
        if pg_ctl := shutil.which("pg_ctl", path=entry):
            yield Path(pg_ctl).resolve().parent
    if shutil.which("pg_config"):
        newest = Path(_output("pg_config", "--bindir").strip())
        yield newest
        # Debian keeps each version in a folder of its own, and pg_config names only the newest.
        yield from sorted(newest.parent.parent.glob("[0-9]*/bin"), reverse=True)
    if brew := shutil.which("brew"):
        # Homebrew leaves its versioned formulae off PATH.
        yield from sorted(Path(brew).parent.parent.glob("opt/postgresql*/bin"), reverse=True)


def _major_version(program: Path) -> int:
    match = re.search(r"\d+", _output(program, "--version"))
    return int(match[0]) if match else 0


def _output(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def _install_command(major: int | None) -> str:
    if sys.platform == "darwin":
        return f"brew install postgresql@{major or 17}"
    return f"sudo apt install postgresql-{major}" if major else "sudo apt install postgresql"


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int


def account_for(data: Path) -> Account | None:
    """Who to become, when we are root: Postgres runs only as its data's owner, and never root."""
    if os.geteuid() != 0:
        return None
    if data.exists():
        if data.stat().st_uid == 0:
            raise ImproperlyConfigured(
                f"Postgres cannot use data that root owns: run chown -R postgres: {data}"
            )
        return Account(data.stat().st_uid, data.stat().st_gid)
    try:
        postgres = pwd.getpwnam("postgres")
    except KeyError:
        raise ImproperlyConfigured(
            "Postgres will not run as root and there is no postgres account: run gurgitate as an "
            "ordinary user."
        ) from None
    return Account(postgres.pw_uid, postgres.pw_gid)


def run(
    *command: str | Path, data: Path, account: Account | None, stdin: str = ""
) -> subprocess.CompletedProcess[str]:
    """Run a program on the cluster in `data`, from that folder."""
    identity: dict[str, Any] = {}
    if account:
        identity = {"user": account.uid, "group": account.gid, "extra_groups": []}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    return subprocess.run(
        command,
        cwd=data,
        env={**inherited, "PGDATA": str(data), "LC_ALL": "C"},
        input=stdin,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
        # Out of reach of the terminal's Ctrl-C, so that the site stops first and Postgres last.
        start_new_session=True,
        **identity,
    )
