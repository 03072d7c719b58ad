from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gurgitate_site.backups import files, latest
from gurgitate_site.backups.database import BackupError, Database, tables


class Command(BaseCommand):
    help = "Save the whole site in one file, even during play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file to make")
        parser.add_argument("--replace", action="store_true", help="write over it if it exists")

    def handle(self, *_args: str, **options: Any) -> None:
        path: Path = options["file"]
        try:
            _check_place(path, replace=options["replace"])
            files.write(_site_database(), path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        latest.remember(path)
        self.stdout.write(
            f"Backed up to {path}. Keep it private: it holds password hashes, invite links and "
            "the seeds of unfinished contests."
        )


def _check_place(path: Path, *, replace: bool) -> None:
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise BackupError(f"{path} is not an ordinary file. Name a file to make.")
    if path.exists() and not replace:
        raise BackupError(f"{path} already exists. Choose another name, or add --replace.")


def _site_database() -> Database:
    database = Database.current()
    with database.connect() as session:
        if "roster_league" not in tables(session):
            raise BackupError(
                "There is no site here yet: check DATABASE_URL or GURGITATE_DATA_DIR."
            )
    return database
