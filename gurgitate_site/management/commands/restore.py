from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from contests.league.chat.outbox import drop_restored_messages
from gurgitate_site.backups.database import BackupError, Database
from gurgitate_site.backups.restoring import restore
from gurgitate_site.postgres import schema
from roster.models import League


class Command(BaseCommand):
    help = "Load a backup into a site that is not running, all or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by the backup command")
        parser.add_argument("--replace", action="store_true", help="discard what the site has now")

    def handle(self, *_args: str, **options: Any) -> None:
        path, database = options["file"].absolute(), Database.current()
        try:
            kept = restore(database, path, replace=options["replace"])
        except (BackupError, OSError) as error:
            reason = f"{error.strerror}: {error.filename}" if isinstance(error, OSError) else error
            raise CommandError(f"Nothing was restored. {reason}") from None
        if kept:
            self.stdout.write(f"What the site had before is in {kept}")
        schema.migrate()
        drop_restored_messages()
        schema.analyse()
        count = League.objects.count()
        self.stdout.write(
            f"Restored {count} league{pluralize(count)} on Postgres {database.major}."
        )
