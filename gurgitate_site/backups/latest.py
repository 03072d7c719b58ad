"""What the owner's page says about backups."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from gurgitate_site.backups import daily
from gurgitate_site.backups.dating import is_misdated, made_at, newest_first
from gurgitate_site.backups.folder import BackupFolder
from gurgitate_site.environment import data_dir
from gurgitate_site.postgres.folder import make_data_folder

_LAST_BY_HAND = "last-backup"
_STALE_AFTER = timedelta(days=2)


@dataclass(frozen=True)
class LastBackup:
    is_automatic: bool
    failure: str
    at: datetime | None = None
    path: Path | None = None

    @property
    def is_overdue(self) -> bool:
        return bool(self.is_automatic and self.at and self.at < timezone.now() - _STALE_AFTER)


def remember(path: Path) -> None:
    """Remember a backup made by hand. It is no worse a backup if that cannot be done."""
    with suppress(OSError, ImproperlyConfigured):
        make_data_folder(data_dir())
        (data_dir() / _LAST_BY_HAND).write_bytes(bytes(path.resolve()))


def last_backup() -> LastBackup:
    by_hand = data_dir() / _LAST_BY_HAND
    found = []
    with suppress(OSError):
        if not is_misdated(by_hand):
            found.append((made_at(by_hand), Path(by_hand.read_text(errors="replace"))))
    with suppress(OSError):
        automatic = newest_first(BackupFolder.for_database().path)
        found += [(made_at(path), path) for path in automatic if not is_misdated(path)]
    at, path = max(found, default=(None, None))
    return LastBackup(settings.AUTOMATIC_BACKUPS, daily.failure(), at, path)
