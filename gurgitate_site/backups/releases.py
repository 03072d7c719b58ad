"""Keeping this release off data that a newer one has migrated, which it could damage."""

import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from gurgitate_site.backups.archive import Archive
from gurgitate_site.backups.database import BackupError
from gurgitate_site.backups.dating import newest_first
from gurgitate_site.backups.folder import BackupFolder
from gurgitate_site.invocation import command


def unknown_migration(applied: Iterable[tuple[str, str]]) -> str | None:
    """The first of these that this release does not have."""
    ours = MigrationLoader(None).disk_migrations
    squashed = (old for each in ours.values() for old in each.replaces)
    return min(map(".".join, set(applied) - {*ours, *squashed}), default=None)


def refuse_newer_database() -> None:
    if unknown := unknown_migration(MigrationRecorder(connection).applied_migrations()):
        backup = _newest_that_fits()
        way_back = (
            "go back to the last backup that this release can read, losing what came after it"
            if backup
            else "restore a backup from before the upgrade"
        )
        restore = command(f"restore --replace {shlex.quote(str(backup or 'FILE'))}")
        raise ImproperlyConfigured(
            f"A newer Gurgitate! has migrated this database ({unknown}), so run that release, or "
            f"{way_back}: {restore}"
        )


def _newest_that_fits() -> Path | None:
    for path in newest_first(BackupFolder.for_database().path):
        with suppress(BackupError, ImproperlyConfigured, OSError):
            if not unknown_migration(Archive.open(path).migrations()):
                return path
    return None
