"""What the owner's page says about backups."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from gurgitate_site.backups.shelf import private_cluster
from gurgitate_site.environment import data_dir
from gurgitate_site.postgres.folder import make_data_folder

_NOTE = "last-backup"
_STALE_AFTER = timedelta(days=2)


@dataclass(frozen=True)
class LastBackup:
    is_automatic: bool
    at: datetime | None = None
    path: Path | None = None

    @property
    def is_overdue(self) -> bool:
        return bool(self.is_automatic and self.at and self.at < timezone.now() - _STALE_AFTER)


def made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def note(path: Path) -> None:
    """Remember a backup made by hand. It is no worse a backup if that cannot be done."""
    with suppress(OSError, ImproperlyConfigured):
        make_data_folder(data_dir())
        (data_dir() / _NOTE).write_bytes(bytes(path.resolve()))


def last_backup() -> LastBackup:
    cluster, by_hand = private_cluster(), data_dir() / _NOTE
    found = []
    with suppress(OSError):
        found.append((made_at(by_hand), Path(by_hand.read_text(errors="replace"))))
    with suppress(OSError):
        if cluster and (newest := cluster.newest_backup()):
            found.append((made_at(newest), newest))
    return LastBackup(bool(cluster), *max(found, default=(None, None)))
