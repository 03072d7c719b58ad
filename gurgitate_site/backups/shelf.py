"""The backups that the private database makes of itself, in the data folder."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from gurgitate_site.backups import files
from gurgitate_site.backups.database import BackupError, Database
from gurgitate_site.postgres.cluster import Cluster

DAILY, BEFORE_MIGRATION, BEFORE_RESTORE = "daily", "before-migration", "before-restore"
KEPT = {DAILY: 7, BEFORE_MIGRATION: 3, BEFORE_RESTORE: 3}


def private_cluster() -> Cluster | None:
    folder = connection.settings_dict.get("CLUSTER")
    return Cluster(folder) if folder else None


@dataclass(frozen=True)
class Shelf:
    folder: Path

    @classmethod
    def current(cls) -> Self | None:
        cluster = private_cluster()
        return cls(cluster.backups) if cluster else None

    def of_kind(self, kind: str) -> list[Path]:
        """Newest first."""
        return sorted(self.folder.glob(f"{kind}-*Z.dump"), reverse=True)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One process at a time, so any draft found here is from one that was stopped."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with (self.folder / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for draft in self.folder.glob(f"{files.DRAFT}*"):
                draft.unlink()
            yield

    def add(self, database: Database, kind: str) -> Path:
        """Call it during a `turn`. An old backup goes only once the new one is whole."""
        path = self.folder / f"{kind}-{timezone.now():%Y-%m-%dT%H%M%S}Z.dump"
        files.write(database, path)
        for old in [each for each in self.of_kind(kind) if each != path][KEPT[kind] - 1 :]:
            old.unlink()
        return path


def keep(database: Database, kind: str) -> Path | None:
    if not (shelf := Shelf.current()):
        return None
    try:
        with shelf.turn():
            return shelf.add(database, kind)
    except (BackupError, OSError) as error:
        raise BackupError(f"The site could not be backed up in {shelf.folder}: {error}") from None


def before_migrating(app_config: AppConfig, plan: list[Any], **_kwargs: object) -> None:
    """Django sends `pre_migrate` once for each app, and for a new database too."""
    is_wanted = plan and app_config.label == "roster" and private_cluster()
    if is_wanted and MigrationRecorder(connection).applied_migrations():
        keep(Database.current(), BEFORE_MIGRATION)
