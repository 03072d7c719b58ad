"""A backup is pg_dump's custom format, then a checksum that pg_restore does not read as far as.

The format checks its rows but not its table definitions, so damage there could go unnoticed.
"""

import hashlib
import os
import tempfile
from pathlib import Path
from typing import IO

from gurgitate_site.backups.database import BackupError, Database

DRAFT = ".gurgitate-draft-"
_LABEL = b"\nGurgitate! backup, SHA-256 "
_TRAILER_SIZE = len(_LABEL) + 64
_CHUNK = 1 << 20


def write(database: Database, path: Path) -> None:
    """One snapshot, readable by this account alone. The name appears only when it is whole."""
    left_out = [f"--exclude-schema={name}" for name in database.other_schemas()]
    descriptor, name = tempfile.mkstemp(prefix=DRAFT, dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            options = ("--format=custom", "--compress=1", "--no-privileges", "--no-comments")
            database.run("pg_dump", *options, *left_out, into=file)
            file.write(_trailer(file, file.seek(0, os.SEEK_END)))
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check(path: Path) -> None:
    with path.open("rb") as file:
        size = file.seek(max(file.seek(0, os.SEEK_END) - _TRAILER_SIZE, 0))
        trailer = file.read()
        if not trailer.startswith(_LABEL):
            raise BackupError(f"{path} was not made by the backup command, or has been cut short.")
        if trailer != _trailer(file, size):
            raise BackupError(f"{path} is damaged: it does not match its checksum.")


def _trailer(file: IO[bytes], size: int) -> bytes:
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, size, _CHUNK):
        digest.update(file.read(min(_CHUNK, size - start)))
    return _LABEL + digest.hexdigest().encode()
