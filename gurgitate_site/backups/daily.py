"""The clock's job that backs up the database once a day."""

import logging
import threading
from datetime import timedelta

from django.utils import timezone

from gurgitate_site.backups.database import Database
from gurgitate_site.backups.dating import made_at
from gurgitate_site.backups.folder import DAILY, FAILURES, BackupFolder
from roster.models import User

logger = logging.getLogger(__name__)
EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
_attempt = threading.Lock()
_failures: list[str] = []


def tick() -> None:
    """Only starts the work: Python waits for the clock's thread at exit, but not for a daemon."""
    backup_folder = BackupFolder.current()
    # With no accounts there is nothing to lose, and an empty site must not push out old backups.
    if backup_folder and not _attempt.locked() and _is_due(backup_folder) and User.objects.exists():
        threading.Thread(target=_try, args=[backup_folder], daemon=True).start()


def back_up_if_due(backup_folder: BackupFolder, database: Database) -> None:
    with backup_folder.exclusive():
        if _is_due(backup_folder):
            backup_folder.add(database, DAILY)


def failure() -> str:
    """Why this process's last attempt failed, unless another process has succeeded since."""
    backup_folder = BackupFolder.current()
    return "".join(_failures) if backup_folder and _is_due(backup_folder) else ""


def _is_due(backup_folder: BackupFolder) -> bool:
    """Looks at them all, because after a wrong clock the last by name is not the last made."""
    now = timezone.now()
    return not any(abs(now - made_at(path)) < EVERY for path in backup_folder.of_kind(DAILY))


def _try(backup_folder: BackupFolder) -> None:
    with _attempt:
        try:
            back_up_if_due(backup_folder, Database.current())
        except FAILURES as error:
            _failures[:] = [str(error).partition("\n")[0]]
            if threading.main_thread().is_alive():  # Or else Postgres was stopped on the way out.
                logger.error(
                    "The daily backup failed, and is tried again in an hour. %s", *_failures
                )
            threading.Event().wait(RETRY_AFTER.total_seconds())
        else:
            _failures.clear()
