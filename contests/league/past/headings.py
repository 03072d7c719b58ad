"""Whether a file holds past results, and which of its columns is which."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from charts.contents import LoadedFood, contents
from charts.pieces.faults import Fault, Faults, RuleError
from charts.sheets.sheet import Sheet, heading
from contests.league.past.dates import is_day
from roster.eaters.imports.roster_sheet import holds_no_ratings
from roster.eaters.rating.columns import Columns
from roster.eaters.rating.figures import is_figure, looks_like_a_result
from roster.eaters.rating.results import food_key
from roster.models import League

NO_COLUMN, RESULTS = "none", "results"


class Role(NamedTuple):
    label: str
    headings: str = ""
    """A pattern. `Columns` itself finds the roles that have none."""


ROLES = {
    "eater": Role("Eaters"),
    "amount": Role("Totals"),
    "contest": Role("Contests", "(contest|event|competition|tournament|match|meet)s?( ?name)?"),
    "date": Role("Dates", "((contest|event) )?date|date played|played on|when"),
    "year": Role("Years", "year|yr"),
    "division": Role("Divisions", "division|gender|sex|category|heat|bracket|flight"),
    "round": Role(
        "Rounds", r"round|week|(game|round|week|contest|event|match) ?(#|no\.?|number)|game"
    ),
    "season": Role("Seasons", "season( name)?"),
    "food": Role("Foods", "food|dish"),
    "unit": Role("Units", "units?"),
    "minutes": Role("Lengths"),
    "place": Role("Places", "place|placing|rank|position|pos|finish"),
    "status": Role("Statuses", "status"),
    "points": Role("Points", "points|pts"),
    "stable": Role("Stables", "stable"),
    "hometown": Role("Hometowns", "home ?town"),
}
"""The columns that a person can choose."""
_OF_THE_SITE = (
    *("contest_id", "source", "kind", "season_points", "whole_season", "eater_now"),
    "without_a_start",
)
_NAMING = ("contest", "contest_id", "date", "year", "round", "season")
_A_YEAR = re.compile("(19|20)[0-9]{2}")
_SAMPLE = 100
_AROUND_A_FOOD = re.compile(
    r"\b(eaten|consumed|totals?|amount|count|of|eating|contests?|results?|history|[0-9]+)\b|[().]"
)


@dataclass(frozen=True)
class Reading:
    """What a person says about a file. Whatever is empty is looked for in the file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """A heading, a letter or `NO_COLUMN`, by role."""
    food: str = ""
    minutes: str = ""
    dates: str = ""
    same: Sequence[str] = ()
    """The keys of the look-alike names to join."""
    join_all: bool = False
    same_as_above: bool = False
    sheet: str = ""


def holds_results(league: League, sheets: Sequence[Sheet], kind: str = "") -> bool:
    """Results have totals, and a food or a contest. A roster with ratings is never results.

    `kind` is what a person says that the file is, if they do.
    """
    if kind:
        return kind == RESULTS
    try:
        columns = Columns(sheets)
    except RuleError:
        return False
    charts, table = [food.chart for food in contents(league.box).foods.values()], columns.table
    names = {heading(chart.name) for chart in charts}
    if not all(holds_no_ratings("", table.column(n)) for n in columns.headed(names.__contains__)):
        return False
    has_totals = any(
        not table.lines or any(map(looks_like_a_result, table.column(place)))
        for place in columns.amounts(charts)
    )
    is_chart = {"from", "to"} <= set(columns.headings)
    has_contests = any(_headed(columns, role) for role in (*_NAMING, "food"))
    return _has_years_across(columns) or (has_totals and has_contests and not is_chart)


def _has_years_across(columns: Columns) -> bool:
    years = columns.headed(_A_YEAR.fullmatch)
    is_results = any(is_figure(cell) for n in years for cell in columns.table.column(n)[:_SAMPLE])
    return len(years) > 1 and is_results


class Layout:
    """The place of each role's column. A fault that has no row names the choice to make."""

    def __init__(self, columns: Columns, reading: Reading, foods: Sequence[LoadedFood]) -> None:
        self.columns, self._reading, self._foods = columns, reading, foods
        self.places: dict[str, int] = {}
        self.faults = Faults()
        if _has_years_across(columns) and "amount" not in reading.columns:
            raise RuleError(
                "This has a column for each year. Results need a row for each eater in each "
                "contest, with the year in one column and the total in another."
            )
        # What a person chose comes first, so that no other role takes its column by the heading.
        for role in sorted([*ROLES, *_OF_THE_SITE], key=lambda role: role not in reading.columns):
            try:
                self._assign(role)
            except RuleError as error:
                self.faults += [Fault(each.message, column=choice(role)) for each in error.faults]
        if self.places.keys().isdisjoint(_NAMING):
            self._assign_by_cells("date", is_day)
        if "food" not in self.places and not (reading.food or self.food_named()):
            known = {food_key(food.name) for food in foods}
            self._assign_by_cells("food", lambda cell: food_key(cell) in known)
        if not self.faults and self.places.keys().isdisjoint(_NAMING):
            message = "No column tells the contests apart. Choose one with their names or dates."
            self.faults.append(Fault(message, column=choice("contest")))

    def _assign(self, role: str) -> None:
        if (place := self._find(role, self._reading.columns.get(role, ""))) is None:
            return
        if place in self.places.values():
            raise RuleError("That column is already in use. Choose another.")
        self.places[role] = place

    def _assign_by_cells(self, role: str, fits: Callable[[str], bool]) -> None:
        """Give the role the one spare column whose cells fit it, whatever its heading."""
        spare = (n for n in range(self.columns.width) if n not in self.places.values())
        samples = ((n, self.columns.table.column(n)[:_SAMPLE]) for n in spare)
        found = [n for n, cells in samples if cells and all(map(fits, cells))]
        if len(found) == 1 and role not in self._reading.columns:
            self.places[role] = found[0]

    def _find(self, role: str, chosen: str) -> int | None:
        columns = self.columns
        if role == "eater":
            return columns.eater(chosen)
        if role == "amount":
            return columns.amount(chosen, *(food.chart for food in self._foods))
        if chosen == NO_COLUMN:
            return None
        if role == "minutes":
            return columns.minutes(chosen)
        if chosen:
            return columns.named(chosen, role)
        free = [place for place in _headed(columns, role) if place not in self.places.values()]
        return columns.only(free, role, f"the {role}s") if free else None

    def label(self, role: str) -> str:
        return self.columns.labels[self.places[role]] if role in self.places else ""

    def unread(self) -> list[str]:
        labels = enumerate(self.columns.labels)
        spare = ((place, label) for place, label in labels if place not in self.places.values())
        return [label for place, label in spare if self.columns.table.column(place)]

    def food_named(self) -> LoadedFood | None:
        """The food in the heading of the totals, such as hotdogs_eaten, or in the file's name."""
        foods = {food_key(food.name): food for food in self._foods}
        for text in (self.label("amount"), self.columns.table.name):
            with suppress(KeyError):
                return foods[food_key(_AROUND_A_FOOD.sub(" ", heading(text)))]
        return None

    def foods_in_names(self) -> dict[str, str]:
        """By contest, if the file has no foods and names its contests after several.

        One alone may be chance, as in Oyster Bay Open.
        """
        if "food" in self.places or "contest" not in self.places:
            return {}
        singulars = {
            food.name: re.compile(rf"\b{re.escape(heading(food.name).removesuffix('s'))}s?\b")
            for food in self._foods
        }
        found = {}
        for name in set(self.columns.table.column(self.places["contest"])):
            key = heading(name)
            foods = [food for food, pattern in singulars.items() if pattern.search(key)]
            if len(foods) == 1:
                found[name] = foods[0]
        return found if len(set(found.values())) > 1 else {}


def choice(role: str) -> str:
    """The name of the form's field, and of the command's option, that chooses this column."""
    return f"{role}_column"


def _headed(columns: Columns, role: str) -> list[int]:
    return columns.headed(
        re.compile(ROLES[role].headings if role in ROLES else heading(role)).fullmatch
    )
