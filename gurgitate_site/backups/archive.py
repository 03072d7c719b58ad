"""Reading a backup, with programs that are new enough for it, whatever the server's version."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from psycopg import sql

from gurgitate_site.backups import files
from gurgitate_site.backups.database import BackupError, run
from gurgitate_site.postgres import programs

# The header names the server's version and then pg_dump's, each after its length in four bytes.
_VERSION = re.compile(rb"\0\0\0(\d\d)(?:\.\d|beta|rc|devel)")
_SCHEMA = re.compile(r"^\d+; \d+ \d+ TABLE DATA (.+) roster_league ", re.MULTILINE)


@dataclass(frozen=True)
class Archive:
    path: Path
    clients: Path
    schema: str

    @classmethod
    def open(cls, path: Path) -> Self:
        files.check(path)
        clients, contents = _list(path)
        if not (schema := _SCHEMA.search(contents)):
            raise BackupError(f"{path} does not hold a Gurgitate! site.")
        return cls(path, clients, schema[1])

    def migrations(self) -> set[tuple[str, str]]:
        text = self._extract("--data-only", "--table=django_migrations", "--file=-")
        rows = (line.split("\t") for line in text.splitlines())
        return {(row[1], row[2]) for row in rows if len(row) == 4}

    def unpack(self, script: Path, schema: str) -> None:
        """Writes the SQL that makes the site in that schema."""
        as_dumped = script.with_suffix(".dumped")
        self._extract("--no-owner", "--no-privileges", "--no-tablespaces", f"--file={as_dumped}")
        with as_dumped.open("rb") as lines, script.open("wb") as file:
            file.writelines(self._adapted(lines, schema))
        as_dumped.unlink()

    def _extract(self, *options: str) -> str:
        """Naming schemas leaves out a hosting service's own, and every extension."""
        only = ("--schema=public", f"--schema={self.schema}")
        return run(self.clients / "pg_restore", *only, *options, self.path)

    def _adapted(self, lines: Iterable[bytes], schema: str) -> Iterator[bytes]:
        """Changes statements and never rows. The triggers' shared function stays in `public`."""
        old = re.compile(rb'(?<![\w"])("?)%s\1\.(?!_pgtrigger_)' % re.escape(self.schema.encode()))
        new, in_rows = sql.Identifier(schema).as_bytes() + b".", False
        for line in lines:
            if in_rows:
                in_rows = line != b"\\.\n"
                yield line
            elif not line.startswith(b"SET transaction_timeout"):  # Unknown before Postgres 17.
                in_rows = line.startswith(b"COPY ")
                yield line if schema == self.schema else old.sub(lambda _: new, line)


def _list(path: Path) -> tuple[Path, str]:
    """The oldest programs that can read it, since they write SQL that most servers take."""
    with path.open("rb") as file:
        made_by = max(map(int, _VERSION.findall(file.read(512))[-1:]), default=programs.OLDEST)
    for major, folder in sorted(programs.clients().items()):
        try:
            return folder, run(folder / "pg_restore", "--list", path)
        except BackupError:
            if major >= made_by:
                raise
    raise BackupError(f"{path} was made by pg_dump {made_by}. {programs.clients_needed(made_by)}")
