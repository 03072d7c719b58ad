"""Turns a file's rows into contests. Each row is used, or noted with the reason, or refused."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from typing import TypeVar

from charts.contents import LoadedFood
from charts.food_details import read_yes
from charts.names import fold
from charts.pieces.amount import parse_amount
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.sheets.sheet import Line, heading, number
from charts.sheets.writing import listed_in
from contests.engine.line import Status
from contests.league.exports import FINAL, MAJOR, REENACTMENT
from contests.league.past.blanks import Blanks
from contests.league.past.dates import Dates, Day, year_named
from contests.league.past.headings import Layout, Reading
from contests.league.past.pieces import PastContest, PastResult
from contests.seasons.points import read_points
from contests.typed.lines import LARGEST_TYPED_FIELD
from roster.eaters.editing import clean
from roster.eaters.rating.figures import has_figure, read_length
from roster.eaters.rating.results import DISQUALIFIED, WITHDREW, food_key
from roster.eaters.rating.rows import ResultRows

T = TypeVar("T")

_STATUSES = (
    dict.fromkeys(["", "finished", "ok", "complete", "completed"], Status.FINISHED)
    | dict.fromkeys(WITHDREW, Status.WITHDREW)
    | dict.fromkeys(DISQUALIFIED, Status.DISQUALIFIED)
)
_PLACE = re.compile(r"(?:t-?|=|#)? ?([0-9]{1,3})(?:st|nd|rd|th|\.0*)? ?(?:=|t|\(tied?\))?")
_SEXES = dict.fromkeys(["m", "male", "men"], "men") | dict.fromkeys(
    ["f", "w", "female", "women"], "women"
)
_OF_THE_CONTEST = (
    *("contest_id", "contest", "date", "year", "division", "round", "season", "food", "unit"),
    *("minutes", "kind", "season_points", "whole_season"),
)
_LONGEST = {"contest": 80, "season": 60, "food": 40, "unit": 20, "stable": 30}
_LEFT_BLANK = (
    "This leaves blank what the row above says of its contest. Fill it in, or choose "
    "“same as above”."
)


class Parser:
    """`contests` are in the order of their first rows."""

    def __init__(
        self, layout: Layout, reading: Reading, foods: Sequence[LoadedFood], today: date
    ) -> None:
        layout.faults.raise_any()
        self.layout, self.reading, self._places = layout, reading, layout.places
        places, columns = layout.places, layout.columns
        is_literal = "contest_id" in places
        self.blanks = Blanks(() if is_literal else columns.table.lines, places)
        if reading.same_as_above and self.blanks.count:
            columns.table = replace(columns.table, lines=self.blanks.filled)
        self.rows = ResultRows(
            columns, places["eater"], places["amount"], places.values(), literal=is_literal
        )
        self.notes = self.rows.notes
        self.notes.add("Columns not read", *map(quoted, layout.unread()))
        self._faults = Faults()
        self._lines = list(
            self.rows.lines(self._faults, same_as_above=reading.same_as_above, keep_repeats=False)
        )
        texts = {self._date_text(line): line.number for line in reversed(self._lines)}
        self.dates = Dates(dict(reversed(texts.items())), reading.dates, today)
        self.food = self._chosen_food(foods)
        """For rows that name none."""
        self._foods = {food_key(food.name): food.name for food in foods}
        self._foods_in_names = layout.foods_in_names()
        self.needs_food = any(
            not self._cell(line, "food")
            and self._cell(line, "contest") not in self._foods_in_names
            and line.number not in self.blanks.continuing
            and self._cell(line, "eater")
            and self._cell(line, "amount")
            for line in self._lines
        )
        self._contests: dict[object, PastContest] = {}
        self._by_cells: dict[tuple[str, ...], PastContest | None] = {}
        self._about = [places[role] for role in _OF_THE_CONTEST if role in places]
        self._name = cache(lambda text: clean("name", text))

    def _chosen_food(self, foods: Sequence[LoadedFood]) -> LoadedFood | None:
        if not (chosen := self.reading.food):
            return self.layout.food_named()
        if found := next((f for f in foods if food_key(f.name) == food_key(chosen)), None):
            return found
        names = ", ".join(food.name for food in foods)
        raise RuleError(Fault(f"{quoted(chosen)} is not a food here: use {names}.", column="food"))

    def contests(self) -> list[PastContest]:
        self._check_questions()
        if self.dates.reason:
            order = str(self.dates.order).replace("-", " ")
            self.notes.add(f"Dates are read {order}, as shown by", self.dates.reason)
        for line in self._lines:
            try:
                self._add(line)
            except RuleError as error:
                self._faults += error.faults
        self._faults.raise_any()
        if self._lines and not self._contests:
            raise RuleError("No row has a result to import.", *self.notes.sentences(3))
        return list(self._contests.values())

    def _check_questions(self) -> None:
        questions = Faults()
        with questions.at():
            self.dates.check_settled()
        if self.needs_food and not self.food:
            which = "Some rows do" if "food" in self._places else "The file does"
            questions.append(
                Fault(f"{which} not say what was eaten. Choose a food.", column="food")
            )
        with questions.at(column="minutes"):
            _minutes(self.reading.minutes)
        questions.raise_any()

    def _cell(self, line: Line, role: str) -> str:
        return line.cells[self._places[role]] if role in self._places else ""

    def _read(self, line: Line, role: str, read: Callable[[str], T]) -> T:
        return self._at(line, role, lambda: read(self._cell(line, role)))

    def _at(self, line: Line, role: str, read: Callable[[], T]) -> T:
        try:
            return read()
        except RuleError as error:
            raise RuleError(Fault(str(error), line.number, self.layout.label(role))) from None

    def _text(self, line: Line, role: str) -> str:
        if len(text := self._cell(line, role)) > _LONGEST[role]:
            message = f"This has {len(text)} characters, and the limit is {_LONGEST[role]}."
            raise RuleError(Fault(message, line.number, self.layout.label(role)))
        return text

    def _add(self, line: Line) -> None:
        status = self._status(line)
        if not self.rows.has_result(line, needs_total=status is not Status.DISQUALIFIED):
            return
        if self._cell(line, "kind") == REENACTMENT:
            self.rows.leave_out(line, "a replay counts for nothing", self._cell(line, "eater"))
            return
        if line.number in self.blanks.continuing and not self.reading.same_as_above:
            if line.number - 1 in self.blanks.continuing and self._faults:
                return
            raise RuleError(Fault(_LEFT_BLANK, line.number))
        # A fault in a contest's own cells is reported for its first row alone.
        cells = tuple(line.cells[place] for place in self._about)
        if cells not in self._by_cells:
            self._by_cells[cells] = None
            self._by_cells[cells] = self._contest(line)
        result = self._result(line, status)
        if contest := self._by_cells[cells]:
            contest.results.append(result)
            if self._cell(line, "without_a_start"):
                contest.without_a_start += self._read(line, "without_a_start", self._names)

    def _names(self, cell: str) -> list[str]:
        return list(map(self._name, listed_in(cell)))

    def _status(self, line: Line) -> Status:
        """From its own column, or from a DQ or DNF in place of the total or the place."""
        if (status := _STATUSES.get((text := self._cell(line, "status")).lower())) is None:
            self.notes.add("Read as finished, since these statuses are not known", quoted(text))
        marks = (_STATUSES.get(self._cell(line, role).lower()) for role in ("amount", "place"))
        unfinished = (each for each in (status, *marks) if each and each is not Status.FINISHED)
        return next(unfinished, Status.FINISHED)

    def _result(self, line: Line, status: Status) -> PastResult:
        name = self._read(line, "eater", self._name)
        total = 0.0
        if has_figure(amount := self._cell(line, "amount")):
            total = self._at(line, "amount", lambda: self.rows.total(line))
        if abs(total - round(total)) > 1e-6:
            self.notes.row("Rounded to two decimals", line.number, amount)
        has_new_name = bool(self._cell(line, "eater_now"))
        return PastResult(
            row=line.number,
            name=name,
            name_now=self._read(line, "eater_now", self._name) if has_new_name else name,
            total=int(total + 0.500001),
            status=status,
            claimed_place=self._read(line, "place", _place),
            points=self._read(line, "points", _points),
            stable=self._text(line, "stable"),
            hometown=self._read(line, "hometown", _hometown),
        )

    def _contest(self, line: Line) -> PastContest:
        season, named = self._text(line, "season"), self._text(line, "contest")
        food = self._food(line, named)
        day = self._day(line) or year_named(named, season) or self._year_of_the_sheet()
        name = self._full_name(line, named, food, day)
        kind = self._cell(line, "kind").lower()
        found = PastContest(
            row=line.number,
            name=name,
            day=day,
            food=food,
            season=season,
            unit=self._text(line, "unit"),
            minutes=self._read(line, "minutes", _minutes) or _minutes(self.reading.minutes),
            kind=kind if season and kind in {FINAL, MAJOR} else "",
            season_points=self._read(line, "season_points", _points_table),
            is_whole_season=self._read(line, "whole_season", lambda t: not t or read_yes(t)),
        )
        key = (self._cell(line, "contest_id"), fold(name), day, food_key(food), fold(season))
        contest = self._contests.setdefault(key, found)
        for role in ("unit", "minutes", "kind"):
            first, this = getattr(contest, role), getattr(found, role)
            if first and this and fold(str(first)) != fold(str(this)):
                message = f"{name} has {quoted(first)} here on row {contest.row}."
                raise RuleError(Fault(message, line.number, self.layout.label(role)))
            setattr(contest, role, first or this)
        return contest

    def _food(self, line: Line, named: str) -> str:
        """As the league spells it, if it has it."""
        if text := self._text(line, "food"):
            return self._foods.get(food_key(text), text)
        if food := self._foods_in_names.get(named):
            self.notes.add("The food is taken from the contest’s name", f"{food} for {named}")
        return food or (self.food.name if self.food else "")

    def _year_of_the_sheet(self) -> Day | None:
        if year := year_named(name := self.layout.columns.table.name):
            self.notes.add("Where no date is given, it is taken as", f"{year}, from {quoted(name)}")
        return year

    def _date_text(self, line: Line) -> str:
        """A date such as July 4 or 4/7 takes its year from the column of years."""
        text, year = self._cell(line, "date"), self._cell(line, "year")
        lacks_year = year and year not in text and len(re.findall(r"\w+", text)) < 3
        return f"{text} {year}".strip() if lacks_year else text

    def _day(self, line: Line) -> Day | None:
        role = "date" if self._cell(line, "date") else "year"
        text = self._date_text(line)
        return self._at(line, role, lambda: self.dates.read(text)) if text else None

    def _full_name(self, line: Line, named: str, food: str, day: Day | None) -> str:
        """Such as Harbor Cup, women. A contest with no name is called Hot Dogs 2019."""
        parts = [self._part(line, role) for role in ("round", "division")]
        if day and day.month.lower() not in named.lower():
            parts.insert(0, day.month)
        if named.isdigit() and len(named) < 4:
            named = self._part(line, "contest")
        occasion = day or self._cell(line, "season") or self._cell(line, "contest_id") or ""
        if not (named or occasion or self._cell(line, "round")):
            raise RuleError(Fault("Nothing here says which contest this was.", line.number))
        name = ", ".join(filter(None, [named or f"{food} {occasion}".strip(), *parts]))
        if len(name) > _LONGEST["contest"]:
            message = f"{quoted(name)} is longer than {_LONGEST['contest']} characters, the limit."
            raise RuleError(Fault(message, line.number))
        return name

    def _part(self, line: Line, role: str) -> str:
        """A bare number or letter gets its heading, as in Heat 2."""
        text, label = self._cell(line, role), self.layout.label(role)
        if heading(label) in {"gender", "sex"}:
            return _SEXES.get(text.lower(), text)
        word = re.sub(r"(?i)\s*(#|\bno\b\.?|\bnumber)$", "", label).capitalize() or "No."
        return f"{word} {text}" if text.isdigit() or len(text) == 1 else text


def _minutes(text: str) -> int | None:
    if not text:
        return None
    if (length := read_length(text)) % 1:
        raise RuleError(f"{quoted(text)} is not a whole number of minutes, which a contest needs.")
    return int(length)


@lru_cache(maxsize=1024)
def _hometown(text: str) -> str:
    return clean("hometown", text)


@lru_cache(maxsize=256)
def _place(text: str) -> int | None:
    """It only parts equal totals, so a cell that is no place needs no error."""
    return int(match[1]) if (match := _PLACE.fullmatch(text.lower())) else None


@lru_cache(maxsize=1024)
def _points(text: str) -> int | None:
    return parse_amount(number(text)) if has_figure(text) else None


@lru_cache(maxsize=64)
def _points_table(text: str) -> tuple[int, ...]:
    return tuple(read_points(text, LARGEST_TYPED_FIELD)) if text else ()
