# noqa: N999 - the file is named for the command
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.formats import date_format

from charts.pieces.faults import RuleError
from charts.sheets.notes import MOST_CASES_SHOWN
from charts.sheets.reading import read_path
from charts.sheets.sheet import encoding_guess
from contests.league.past import command as past
from contests.league.past.headings import RESULTS, Reading, holds_results
from roster.eaters.imports.importing import Outcome, run_import
from roster.management.encodings import add_encoding_option, encoding_remark
from roster.management.leagues import named_league
from roster.models import League


class Command(BaseCommand):
    help = "Load a roster, charts, a deck or past results into a league, all or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's name as it is in its address")
        parser.add_argument("file", type=Path, help="CSV, TSV, .xlsx or a box's zip")
        parser.add_argument("--dry-run", action="store_true", help="only show what would change")
        parser.add_argument("--into", default="", help="the one food or chart that the file is for")
        parser.add_argument("--kind", choices=["roster", RESULTS], help="if the header misleads")
        add_encoding_option(parser)
        past.add_options(parser)

    def handle(self, *_args: str, **options: Any) -> None:
        try:
            sheets = read_path(options["file"], options["encoding"])
            if (doubt := encoding_guess(sheets)) and not options["encoding"]:
                self.stderr.write(encoding_remark(doubt), style_func=str)
            league = named_league(options["league"], to_change=not options["dry_run"])
            reading, dry = past.reading_in(options), options["dry_run"]
            kind = options["kind"] or (RESULTS if reading != Reading() else "")
            if not options["into"] and holds_results(league, sheets, kind):
                past.run(self, league, sheets, reading, dry=dry)
                return
            outcome = run_import(
                league, sheets, None, into=options["into"], approve=lambda _: not dry
            )
        except RuleError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        for line in _changes(league, outcome):
            self.stdout.write(line)
        self.stdout.write(f"{outcome.summary()}{'' if outcome.applied else ' (a dry run)'}.")
        if count := outcome.reversal_count:
            undoing = f"Changes that undo earlier edits, as an older download would: {count:,}."
            self.stderr.write(undoing, style_func=str)
        for note in outcome.notes.sentences(MOST_CASES_SHOWN):
            self.stderr.write(note, style_func=str)


def _changes(league: League, outcome: Outcome) -> Iterator[str]:
    for change, reversals in outcome.listed():
        edits = (
            f"{what} {old and f'{old} → '}{new or '(none)'}" for what, old, new in change.edits
        )
        yield f"{change.action.capitalize()} {change.subject}: {'; '.join(edits)}"
        for reversal in reversals:
            when = date_format(reversal.undone.at.astimezone(league.zone), "DATETIME_FORMAT")
            yield f"  Undoes an edit: {reversal.who} {reversal.what} on {when}."
