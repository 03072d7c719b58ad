# noqa: N999 - the file is named for the command
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from charts.pieces.faults import RuleError
from charts.sheets.reading import read_path
from roster.management.leagues import named_league
from roster.transfer.importing import run_import


class Command(BaseCommand):
    help = "Load a roster, charts or a deck into a league, all or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's name as it is in its address")
        parser.add_argument("file", type=Path, help="CSV, TSV, .xlsx or a box's zip")
        parser.add_argument("--dry-run", action="store_true", help="only show what would change")
        parser.add_argument("--into", default="", help="the food or chart, if the file names none")

    def handle(self, *_args: str, **options: Any) -> None:
        try:
            sheets = read_path(options["file"])
            outcome = run_import(
                named_league(options["league"], to_change=not options["dry_run"]),
                sheets,
                None,
                into=options["into"],
                approve=lambda _: not options["dry_run"],
            )
        except RuleError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        for change in outcome.changes:
            edits = (
                f"{what} {old and f'{old} → '}{new or '(none)'}" for what, old, new in change.edits
            )
            self.stdout.write(f"{change.action.capitalize()} {change.subject}: {'; '.join(edits)}")
        self.stdout.write(f"{outcome.summary()}{'' if outcome.applied else ' (a dry run)'}.")
