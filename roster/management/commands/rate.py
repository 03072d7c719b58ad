"""`gurgitate rate FILE --food NAME`: ratings from real results."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from charts.contents import LoadedFood, contents
from charts.editor import editing
from charts.pieces.faults import Fault, RuleError, quoted
from charts.sheets.reading import read_path
from charts.sheets.sheet import encoding_guess, heading
from charts.sheets.writing import csv_text
from charts.starter.box import DECK, FOODS, PUSH_CHARTS
from roster.eaters.rating.columns import Choices, Columns
from roster.eaters.rating.fit import TOLERANCE, Scale
from roster.eaters.rating.plan import Plan, known_eaters
from roster.eaters.rating.results import read_results
from roster.eaters.rating.saving import save
from roster.management.encodings import add_encoding_option, encoding_remark
from roster.management.leagues import named_league

_OPTIONS = {"eater": "--eater-column", "amount": "--amount-column", "minutes": "--minutes"}


class Command(BaseCommand):
    help = "Rate eaters from real results, and print the ratings as CSV."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="CSV, TSV or .xlsx, with one result a row")
        add("--food", required=True, metavar="NAME", help="what was eaten")
        add("--league", metavar="SLUG", help="use this league's charts, not the starter box")
        add("--eater-column", default="", metavar="C", help="the names' heading or letter")
        add("--amount-column", default="", metavar="C", help="the totals' heading or letter")
        add("--minutes", default="", metavar="M_OR_COLUMN", help="how long the contests lasted")
        add("--same-as-above", action="store_true", help="a blank name is the one above it")
        add_encoding_option(parser)
        add("--apply", action="store_true", help="save the ratings in the league")

    def handle(self, *args: Any, file: Path, food: str, apply: bool, **options: Any) -> None:
        slug = options["league"]
        if apply and slug is None:
            raise CommandError("--apply needs --league, to know where to save the ratings.")
        keys = ("eater_column", "amount_column", "minutes", "same_as_above")
        choices = Choices(*(options[key] for key in keys))
        try:
            sheets = read_path(file, options["encoding"])
            if (doubt := encoding_guess(sheets)) and not options["encoding"]:
                self.stderr.write(encoding_remark(doubt), style_func=str)
            columns = Columns(sheets, choices.eater)
            if slug is None:
                starter = _food(_starter_menu(), food)
                plan = Plan(
                    read_results(columns, starter.chart, choices), Scale(starter.forecast()), {}
                )
            else:
                plan = _in_league(slug, food, columns, choices, apply=apply)
        except RuleError as error:
            raise CommandError("\n".join(map(_explained, error.faults))) from None
        rows = [(p.name, p.new, p.average, p.expected) for p in plan.proposals]
        self.stdout.write(csv_text([("eater", "rating", "average", "expected"), *rows]), ending="")
        for remark in _remarks(plan):
            self.stderr.write(remark, style_func=str)
        if slug is not None:
            outcome = "Saved" if apply else "Not saved without --apply"
            counts = f"ratings changed {len(plan.changes)}, eaters added {len(plan.newcomers)}"
            self.stderr.write(f"{outcome}: {counts}.", style_func=str)


def _starter_menu() -> Iterator[LoadedFood]:
    for food in FOODS:
        yield LoadedFood(0, food.chart, food.push, PUSH_CHARTS[food.push], DECK, food.record, False)


def _food(menu: Iterable[LoadedFood], name: str) -> LoadedFood:
    foods = {heading(food.name): food for food in menu}
    if food := foods.get(heading(name)):
        return food
    names = ", ".join(food.name for food in foods.values())
    raise RuleError(f"{quoted(name)} is not on the menu, which has {names}.")


def _in_league(slug: str, name: str, columns: Columns, choices: Choices, *, apply: bool) -> Plan:
    league = named_league(slug, to_change=apply)
    with editing(league.box, None) as editor:
        food = _food(contents(editor.box).menu, name)
        scale = Scale(food.forecast(league.single_grade_up))
        plan = Plan(read_results(columns, food.chart, choices), scale, known_eaters(league, food))
        if apply:
            save(editor, league, food, plan)
    return plan


def _explained(fault: Fault) -> str:
    if fault.column and fault.row is None:
        return f"{_OPTIONS[fault.column]}: {fault.message}"
    return str(fault)


def _remarks(plan: Plan) -> Iterator[str]:
    yield from plan.notes.sentences()
    if plan.results.has_blank_names and not plan.results.chosen.same_as_above:
        yield "If a blank name means the eater in the row above, add --same-as-above."
    for pair in plan.look_alikes:
        yield f"Rated apart, though the names look alike: {pair.name} and {pair.resembles}."
    if beyond := plan.out_of_reach:
        yield f"The chart reaches from {plan.reach}. No rating is within {TOLERANCE}% of these:"
        yield from (f"  {p.name} averages {p.average}, {p.fit.beyond}." for p in beyond)
