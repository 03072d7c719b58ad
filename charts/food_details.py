"""Parses a food's details: everything but its cells."""

from collections.abc import Callable, Mapping
from typing import Any

from charts.merge import Values
from charts.models import Chart
from charts.names import fold, tidy
from charts.pictures import read_picture
from charts.pieces.amount import parse_amount, parse_whole
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.pieces.food import LONGEST, SHORTEST
from charts.sheets.sheet import heading

# A roster file has a column for each food beside these, so no food may have one of these names.
ROSTER_HEADINGS = {
    "name": "name",
    "eater": "name",
    "hometown": "hometown",
    "home town": "hometown",
    "character": "bio",
    "bio": "bio",
    "retired": "retired",
}

_YES, _NO = {"yes", "y", "true", "1", "x", "on", "retired"}, {"", "no", "n", "false", "0"}


def read_yes(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise RuleError(f"{quoted(text)} should be yes or no.")
    return text.lower() in _YES


def check_name(name: str, longest: int = 40, column: str = "name") -> str:
    if not heading(name) or len(name) > longest:
        raise RuleError(Fault(f"A {column} has 1 to {longest} characters.", column=column))
    return name


def read_details(details: Values, pushes: Mapping[str, Chart]) -> dict[str, Any]:
    """`Food` fields, for whichever of its details are given."""

    def read_name(text: str) -> str:
        if heading(text) in ROSTER_HEADINGS:
            raise RuleError(f"{quoted(text)} is a column of the roster, so no food can have it.")
        return check_name(text)

    def read_push(text: str) -> Chart:
        for name, chart in pushes.items():
            if fold(name) == fold(text):
                return chart
        raise RuleError(f"{quoted(text)} is not a push chart: use {', '.join(pushes)}.")

    parsers: dict[str, Callable[[str], object]] = {
        "name": read_name,
        "unit": lambda text: check_name(text, 20, "unit"),
        "minutes": lambda text: parse_whole(text, SHORTEST, LONGEST),
        "record": parse_amount,
        "push": read_push,
        "retired": read_yes,
        "picture": read_picture,
    }
    faults = Faults()
    fields = {}
    for key, text in details.items():
        with faults.at(column=key):
            fields[key] = parsers[key](tidy(text))
    faults.raise_any()
    return fields
