"""`gurgitate replay FILE`: score a contest record, with no database."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from charts.pieces.amount import format_amount
from charts.pieces.faults import RuleError
from charts.sheets.writing import csv_text
from contests.engine.game import Game
from contests.engine.odds import chances
from contests.engine.places import placings
from contests.engine.record import LARGEST_FILE, load, replay


class Command(BaseCommand):
    help = "Play a contest record again, check its seal, and print the result or odds as CSV."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a contest's record.json")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            record = load(_read(file))
            replayed = replay(record)
        except RuleError as error:
            raise CommandError(f"{file}: {error}") from None
        game = replayed.game
        rows = _results(game) if game.finished else _odds(game, replayed.reshuffles)
        self.stdout.write(csv_text(rows), ending="")
        verdict = "Verified: the seal and the shuffle follow from the seed."
        self.stderr.write(verdict if replayed.verified else _unverified(record), style_func=str)


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise RuleError("This is a folder; name the record file itself.")
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)  # Enough to know that it is too large.
    except OSError as error:
        raise RuleError(f"{error.strerror}.") from None


def _results(game: Game) -> Iterator[list[str]]:
    yield ["place", "eater", "total", "status"]
    for placing in placings(game):
        line = placing.line
        yield [str(placing.place or ""), line.name, format_amount(placing.total), line.status]


def _odds(game: Game, reshuffles: Sequence[int]) -> Iterator[list[str]]:
    yield ["eater", "total", "win_chance"]
    for line, chance in zip(game.lines, chances(game, reshuffles), strict=True):
        # Four decimals show `SMALLEST_CHANCE`, so an open chance never reads as 0 or 1.
        yield [line.name, format_amount(line.total), f"{chance:.4f}"]


def _unverified(record: Mapping[str, Any]) -> str:
    if record.get("seed"):
        return "Not verified: the shuffle follows from the seed, but the record has no seal."
    if record.get("source") == "table":
        return "Not verified: it was played with real cards, so the record has no seed."
    return "Not verified: the record has no seed, so no seal or shuffle could be checked."
