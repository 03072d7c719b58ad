"""Reads a column of dates. Which of two numbers is the day is never guessed."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from django.utils.dates import MONTHS, WEEKDAYS
from django.utils.formats import date_format

from charts.pieces.faults import Fault, RuleError, quoted

EARLIEST, LATEST = 1800, 2999

_TIME = re.compile(r"(,? (at )?|t)\d{1,2}:\d\d.*$")
_YEAR = re.compile(r"([0-9]{4})(\.0+)?")
_YEAR_IN_A_NAME = re.compile(r"(?<![0-9])(?:18|19|20)[0-9]{2}(?![0-9])")
_YEAR_FIRST = re.compile(r"([0-9]{4})(?:[-/. ] ?([0-9]{1,2})[-/. ] ?([0-9]{1,2})\.?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"([0-9]{1,2})[-/. ] ?([0-9]{1,2})[-/. ] ?([0-9]{4}|[0-9]{2})")
_WORDS = re.compile(r"[0-9]+|[^\W\d]+")
_FILLERS = {"st", "nd", "rd", "th", "of", "the"}


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Day(NamedTuple):
    date: date
    year_only: bool = False
    month: str = ""
    """Of July 2019. The site keeps a day or a year, so this goes into the contest's name."""

    def __str__(self) -> str:
        return str(self.date.year) if self.year_only else date_format(self.date)

    def may_be(self, other: "Day") -> bool:
        if self.year_only or other.year_only:
            return self.date.year == other.date.year
        return self == other


def in_year(year: int) -> Day:
    return Day(date(year, 1, 1), year_only=True)


def year_named(*names: str) -> Day | None:
    """The year in the first of these names that has just one, such as Spring 2019."""
    years = (set(_YEAR_IN_A_NAME.findall(name)) for name in names)
    return next((in_year(int(found.pop())) for found in years if len(found) == 1), None)


class Dates:
    """`texts` has each of the column's values, with the first row that it is on."""

    def __init__(self, texts: Mapping[str, int], chosen: str, today: date) -> None:
        self._today = today
        self._read: dict[str, Day] = {}
        evidence: dict[Order, str] = {}
        self.doubtful = ""
        """A date that could be read either way, if no other date in the file settles it."""
        for text, row in texts.items():
            if numbers := _YEAR_LAST.fullmatch(_bare(text)):
                first, second = int(numbers[1]), int(numbers[2])
                if min(first, second) <= 12 < max(first, second) <= 31:
                    order = Order.DAY_FIRST if first > second else Order.MONTH_FIRST
                    evidence.setdefault(order, f"{quoted(text)} on row {row}")
                elif first != second and max(first, second) <= 12:
                    self.doubtful = self.doubtful or text
        if len(evidence) > 1:
            raise RuleError(
                f"The day comes first in {evidence[Order.DAY_FIRST]}, and the month in "
                f"{evidence[Order.MONTH_FIRST]}. Write every date one way, such as 2019-07-04."
            )
        self.order = Order(chosen) if chosen else next(iter(evidence), None)
        self.reason = "" if chosen else next(iter(evidence.values()), "")
        """The date that settled the order."""
        self.doubtful = "" if evidence else self.doubtful

    def check_settled(self) -> None:
        if self.doubtful and not self.order:
            message = (
                f"{quoted(self.doubtful)} could have the day or the month first, and no date in "
                "the file settles it. Say which."
            )
            raise RuleError(Fault(message, column="dates"))

    def read(self, text: str) -> Day:
        if text not in self._read:
            self._read[text] = self._checked(text)
        return self._read[text]

    def _checked(self, text: str) -> Day:
        with suppress(ValueError, OverflowError):
            if (day := self._parsed(_bare(text))) and EARLIEST <= day.date.year <= LATEST:
                return day
        raise RuleError(f"{quoted(text)} is not a date. Write it like 2019-07-04, or 2019 alone.")

    def _parsed(self, text: str) -> Day | None:
        if match := _YEAR.fullmatch(text):
            return in_year(int(match[1]))
        if match := _YEAR_FIRST.fullmatch(text):
            return Day(date(*(int(part) for part in match.groups() if part)))
        if match := _YEAR_LAST.fullmatch(text):
            day, month = int(match[1]), int(match[2])
            if self.order == Order.MONTH_FIRST:
                day, month = month, day
            return Day(date(self._year(match[3]), month, day))
        return self._with_a_month_name(text)

    def _with_a_month_name(self, text: str) -> Day | None:
        """4 July 2019, Thu Jul 4th 2019 or 04-Jul-19, and July 2019."""
        words = [word for word in _WORDS.findall(text) if word not in _FILLERS]
        numbers = [word for word in words if word.isdigit()]
        names = [word for word in words if not word.isdigit() and _among(word, WEEKDAYS) is None]
        if len(names) != 1 or not (month := _among(names[0], MONTHS)):
            return None
        if [len(number) for number in numbers] == [4]:
            return Day(date(int(numbers[0]), month, 1), year_only=True, month=str(MONTHS[month]))
        day, year = sorted(numbers, key=len)
        return Day(date(self._year(year), month, int(day))) if len(year) in {2, 4} else None

    def _year(self, digits: str) -> int:
        """Two digits are the latest such year that is not in the future."""
        this_year = self._today.year
        return int(digits) if len(digits) == 4 else this_year - (this_year - int(digits)) % 100


def is_day(text: str) -> bool:
    """Whether it can be read as a whole date, in either order."""
    with suppress(RuleError):
        return not Dates({text: 0}, "", date(LATEST, 1, 1)).read(text).year_only
    return False


def _bare(text: str) -> str:
    return _TIME.sub("", text.lower())


def _among(word: str, names: Mapping[int, object]) -> int | None:
    """The number of the month or weekday whose name starts with this word."""
    found = (n for n, name in names.items() if str(name).lower().startswith(word))
    return next(found, None) if len(word) >= 3 else None
