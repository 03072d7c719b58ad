"""The backups that a site makes of itself, in the data folder."""

import fcntl
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from django.apps import AppConfig
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.text import slugify

from gurgitate_site.backups import files
from gurgitate_site.backups.database import BackupError, Database
from gurgitate_site.backups.dating import backups_in
from gurgitate_site.environment import data_dir
from gurgitate_site.logs import logger
from gurgitate_site.postgres.cluster import Cluster
from gurgitate_site.postgres.folder import make_data_folder

DAILY, BEFORE_MIGRATION, BEFORE_RESTORE = "daily", "before-migration", "before-restore"
KEPT = {DAILY: 7, BEFORE_MIGRATION: 3, BEFORE_RESTORE: 3}
FAILURES = (BackupError, ImproperlyConfigured, OperationalError, OSError)


def private_cluster() -> Cluster | None:
    folder = connection.settings_dict.get("CLUSTER")
    return Cluster(folder) if folder else None


@dataclass(frozen=True)
class BackupFolder:
    path: Path

    @classmethod
    def current(cls) -> Self | None:
        """None if automatic backups are off."""
        return cls.for_database() if settings.AUTOMATIC_BACKUPS else None

    @classmethod
    def for_database(cls) -> Self:
        """Each has its own folder, so that no site's backups push out another's."""
        if cluster := private_cluster():
            return cls(cluster.backups)
        given = connection.settings_dict
        keys = ("HOST", "PORT", "USER", "NAME")
        address = [str(given[key] or given["OPTIONS"].get(key.lower(), "")) for key in keys]
        digest = hashlib.sha256(" ".join(address).encode()).hexdigest()[:8]
        return cls(data_dir() / f"backups-{slugify(given['NAME'])}-{digest}")

    def of_kind(self, kind: str) -> list[Path]:
        """The latest date first."""
        return sorted(backups_in(self.path, f"{kind}-*Z.dump"), reverse=True)

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """One process at a time, so any draft found here is from one that was stopped."""
        make_data_folder(self.path.parent)
        self.path.mkdir(mode=0o700, exist_ok=True)
        with (self.path / ".lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            for draft in self.path.glob(f"{files.DRAFT}*"):
                draft.unlink()
            yield

    def add(self, database: Database, kind: str) -> Path:
        """Call it inside `exclusive`. An old backup goes only once the new one is whole.

        Those dated later are neither counted nor removed: either their clock or ours is wrong.
        """
        path = self.path / f"{kind}-{timezone.now():%Y-%m-%dT%H%M%S}Z.dump"
        files.write(database, path)
        for old in [each for each in self.of_kind(kind) if each < path][KEPT[kind] - 1 :]:
            old.unlink()
        return path


def back_up(database: Database, kind: str) -> Path | None:
    if not (backup_folder := BackupFolder.current()):
        return None
    try:
        with backup_folder.exclusive():
            return backup_folder.add(database, kind)
    except FAILURES as error:
        raise BackupError(
            f"The site could not be backed up in {backup_folder.path}: {error}"
        ) from None


def before_migrating(app_config: AppConfig, plan: list[Any], **_kwargs: object) -> None:
    """Django sends `pre_migrate` once for each app, and for a new database too."""
    is_wanted = plan and app_config.label == "roster" and settings.AUTOMATIC_BACKUPS
    if is_wanted and MigrationRecorder(connection).applied_migrations():
        try:
            back_up(Database.current(), BEFORE_MIGRATION)
        except BackupError as error:
            if private_cluster():
                raise
            # A machine that only serves may have no pg_dump, and no disk that it can write to.
            logger.warning("Migrating without a backup. %s", error)
