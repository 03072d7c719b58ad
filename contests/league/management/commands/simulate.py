from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand, CommandError

from charts.pieces.faults import RuleError
from contests.league.table_statistics import analyse
from contests.models import Contest, Entry
from contests.seasons.models import Fixture, Season
from contests.seasons.next_season import NextSeason
from contests.seasons.simulation import log_simulation, play_next
from contests.seasons.stables.table import stable_standings
from roster.management.leagues import named_league
from roster.models import League

MOST_SEASONS = 1000
_SEASONS_BETWEEN_ANALYSES = 5


def season_count(text: str) -> int:
    if text.isascii() and text.isdigit() and 1 <= int(text) <= MOST_SEASONS:
        return int(text)
    raise ArgumentTypeError(f"give a whole number from 1 to {MOST_SEASONS}")


class Command(BaseCommand):
    help = "Play a league's season to its end, or several seasons. The results stand."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="the league's name as it is in its address")
        parser.add_argument(
            "--seasons",
            type=season_count,
            metavar="N",
            help="play this many in all, with the off-seasons and drafts between",
        )

    def handle(self, *_args: str, seasons: int | None, **options: Any) -> None:
        league = named_league(options["league"], to_change=True)
        try:
            for played in range(1, (seasons or 1) + 1):
                self._play(_season_to_play(league, may_start=seasons is not None))
                if played % _SEASONS_BETWEEN_ANALYSES == 0:
                    analyse(Contest, Entry, Fixture)
        except RuleError as error:
            raise CommandError(f"{error} Whatever was played before that stands.") from None

    def _play(self, season: Season) -> None:
        self.stdout.write(f"{season.name} ", ending="")
        log_simulation(season, None)
        try:
            while play_next(season, None):
                self.stdout.write(".", ending="")
                self.stdout.flush()
            self.stdout.write(f" {_winners(season)}", ending="")
        finally:
            self.stdout.write("")


def _season_to_play(league: League, *, may_start: bool) -> Season:
    if season := league.seasons.under_way().first():
        return season
    if not (last := league.seasons.own().order_by("pk").last()):
        raise CommandError(f"{league} has no season. A host can make one, under Standings.")
    if not may_start:
        raise CommandError(f"{last.name} is over. Give --seasons to start the next and play it.")
    return NextSeason(last).start(None)


def _winners(season: Season) -> str:
    season.refresh_from_db()
    line = f"Champion: {' and '.join(map(str, season.champions.all())) or 'nobody'}."
    if season.has_stables and (leaders := stable_standings(season).leaders):
        line += f" Top stable: {' and '.join(row.name for row in leaders)}."
    return line
