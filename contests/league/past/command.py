"""The part of `gurgitate import` that takes past results."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.core.management import BaseCommand

from charts.fields import MOST_FAULTS_SHOWN
from charts.pieces.faults import Fault, RuleError
from charts.sheets.notes import MOST_CASES_SHOWN, list_some
from charts.sheets.sheet import Sheet
from contests.commentary.words import counted
from contests.league.past.dates import Order
from contests.league.past.headings import NO_COLUMN, ROLES, Reading, choice
from contests.league.past.importing import import_results, is_long
from contests.league.past.plan import Plan, plan_for
from roster.models import League

_QUESTIONS = {"food", "minutes", "dates", *map(choice, ROLES)}
_MOST_CONTESTS_LISTED = 100
_PERCENT_A_STEP = 10


def add_options(parser: ArgumentParser) -> None:
    about = f"A column is a heading, a letter or “{NO_COLUMN}”. Usually the headings say enough."
    add = parser.add_argument_group("past results", about).add_argument
    add("--food", default="", metavar="NAME", help="what was eaten, where the file does not say")
    add("--minutes", default="", metavar="M", help="the length, where the file does not say")
    add("--dates", default="", choices=list(map(str, Order)), help="how to read 04/07/2019")
    add("--same", action="append", default=[], metavar="NAME", help="join it to its look-alike")
    add("--join-all", action="store_true", help="join every name to its look-alike")
    add("--same-as-above", action="store_true", help="a blank name, contest or date is as above")
    add("--sheet", default="", metavar="NAME", help="which of a workbook's sheets to read")
    for role, (label, _) in ROLES.items():
        add(f"--{role}-column", default="", metavar="C", help=f"the {label.lower()}")


def reading_in(options: Mapping[str, Any]) -> Reading:
    columns = {role: options[choice(role)] for role in ROLES if options[choice(role)]}
    answers = ("food", "minutes", "dates", "same", "join_all", "same_as_above", "sheet")
    return Reading(columns, **{name: options[name] for name in answers if options[name]})


def run(
    command: BaseCommand, league: League, sheets: Sequence[Sheet], reading: Reading, *, dry: bool
) -> None:
    """Prints the contests. Progress, and what was assumed, go to standard error."""
    reported = 0

    def progress(percent: int) -> None:
        nonlocal reported
        if is_long(sheets) and percent // _PERCENT_A_STEP > reported // _PERCENT_A_STEP:
            command.stderr.write(f"Importing: {(reported := percent)}%", style_func=str)

    progress(10)
    try:
        if dry:
            plan = plan_for(league, sheets, reading)
        else:
            plan = import_results(league, sheets, reading, None, progress=progress)
    except RuleError as error:
        faults = list(map(_explained, error.faults[:MOST_FAULTS_SHOWN]))
        more = len(error.faults) - len(faults)
        raise RuleError(*faults, *[f"And {more:,} more."] * bool(more)) from None
    progress(100)
    for line in _added(plan):
        command.stdout.write(line)
    command.stdout.write(f"{plan.summary()}{' (a dry run)' * dry}.")
    for remark in _remarks(plan):
        command.stderr.write(remark, style_func=str)


def _explained(fault: Fault) -> Fault | str:
    if fault.row is None and fault.column in _QUESTIONS:
        values = f" {' or '.join(Order)}" if fault.column == "dates" else ""
        return f"{fault.message} Use --{fault.column.replace('_', '-')}{values}."
    return fault


def _added(plan: Plan) -> Iterator[str]:
    for contest in plan.contests[:_MOST_CONTESTS_LISTED]:
        winners = " and ".join(f"{each.name} ({each.total_text})" for each in contest.winners)
        eaters = counted(len(contest.results), "eater")
        yield f"Added {contest}: {contest.food}, {eaters}, won by {winners or 'nobody'}"
    if more := len(plan.contests[_MOST_CONTESTS_LISTED:]):
        yield f"And {more:,} more."


def _remarks(plan: Plan) -> Iterator[str]:
    if plan.already_there:
        yield f"Contests that the league already has: {plan.already_there:,}."
    yield from plan.notes.sentences(MOST_CASES_SHOWN)
    for joined, what in ((True, "Joined"), (False, "Not joined without --same NAME or --join-all")):
        pairs = [f"{p.name} to {p.resembles}" for p in plan.look_alikes if p.joined == joined]
        if pairs:
            yield f"{what}: {list_some(pairs, 2 * MOST_CASES_SHOWN)}."
