from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand

from charts.contents import contents
from charts.sheets.exports import FILES
from charts.sheets.writing import Rows, csv_chunks
from contests.league import exports
from contests.seasons.stables.table import stable_rows
from roster.eaters.imports.roster_sheet import roster_rows
from roster.management.leagues import named_league
from roster.models import League

_OF_A_LEAGUE: dict[str, Callable[[League], Rows]] = {
    "roster": roster_rows,
    "stables": stable_rows,
    "standings": exports.standing_rows,
    "results": exports.league_result_rows,
}


class Command(BaseCommand):
    help = "Print a league's roster, results, standings or charts as CSV."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's name as it is in its address")
        parser.add_argument("what", type=str.lower, choices=[*_OF_A_LEAGUE, *FILES])

    def handle(self, *_args: str, **options: Any) -> None:
        league, what = named_league(options["league"]), options["what"]
        rows = FILES[what](contents(league.box)) if what in FILES else _OF_A_LEAGUE[what](league)
        for chunk in csv_chunks(rows):
            self.stdout.write(chunk, ending="")
