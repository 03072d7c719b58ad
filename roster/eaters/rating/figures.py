"""Parses totals and contest lengths, in the many forms that real results use."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from charts.pieces.amount import LARGEST, UNIT, format_amount, plain
from charts.pieces.faults import RuleError, quoted
from charts.sheets.sheet import number

SHORTEST, LONGEST = 0.5, 120

_DECIMAL = re.compile(r"\+?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
_FRACTION = re.compile(r"([0-9]+)[ -]([1-9])[/⁄]([2-9])")
_VULGAR = re.compile(r" ?([¼½¾⅓⅔⅛⅜⅝⅞])")
_LIKE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[0-9]*,[0-9]+")
_LENGTH = re.compile(r"(.*?)(?::([0-5][0-9]))? ?(?:m|mins?\.?|minutes?)?", re.IGNORECASE)
_CLOCK = re.compile(r"([0-9]{1,3}):([0-5][0-9]):([0-5][0-9])(?: ?AM)?")
_STARTS_AS_A_FIGURE = re.compile(r"[\W_]*(?:[^\W\d]{1,2}\b[\W_]*)?\d")
_NO_RESULT = re.compile(r"dq|dsq|dnf|dns|n/a|disqualified|withdrew|[-–—?]+", re.IGNORECASE)


def has_figure(text: str) -> bool:
    """Whether the text has a number in it. `45*` does; `DQ`, `n/a` and `#DIV/0!` do not."""
    return any(map(str.isnumeric, text)) and not text.startswith("#DIV")


def is_figure(text: str) -> bool:
    return _value(text) is not None


def looks_like_a_result(text: str) -> bool:
    """True for `62`, `62*`, `c. 62` and `DQ`, but not for `Round 1`, which may be a heading."""
    return is_figure(text) or bool(_STARTS_AS_A_FIGURE.match(text) or _NO_RESULT.fullmatch(text))


def uses_decimal_commas(column: Collection[str]) -> bool:
    """Whether a value like `22,5`, with none like `22.5`, settles how to read `18,375`."""
    clear = [text for text in column if is_figure(text) and not like_thousands(text)]
    return any("," in text for text in clear) and not any("." in text for text in clear)


def like_thousands(text: str) -> bool:
    return bool(_LIKE_THOUSANDS.fullmatch(text))


def read_total(text: str, *, decimal_commas: bool) -> float:
    """The total in hundredths, not yet rounded because it is still to be scaled and averaged."""
    value = _value(text)
    if like_thousands(text):
        if ("," in text) != decimal_commas:
            whole, part = re.split("[.,]", text)
            readings = f"{whole}{part} or {whole}.{part}"
            advice = f"Write {whole}{part}, or {whole}{',' if decimal_commas else '.'}{part}."
            raise RuleError(f"{quoted(text)} could be {readings}. {advice}")
        value = float(text.replace(",", "."))
    if value is None:
        raise RuleError(
            f"{quoted(text)} is not a total. Write a number of zero or more, like 6.25."
        )
    if value * UNIT > LARGEST:
        raise RuleError(f"{quoted(text)} is past the limit of {format_amount(LARGEST)}.")
    return value * UNIT


@lru_cache(maxsize=256)
def read_length(text: str) -> float:
    """Minutes, from `12`, `2.5`, `2:30` or `12 min`."""
    if (match := _LENGTH.fullmatch(_without_hours(text))) and (
        whole := _value(match[1])
    ) is not None:
        minutes = whole + int(match[2] or 0) / 60
        if SHORTEST <= minutes <= LONGEST:
            return minutes
    raise RuleError(f"{quoted(text)} is not a contest length of {SHORTEST} to {LONGEST} minutes.")


def _without_hours(text: str) -> str:
    """`0:02:30` is 2:30. So is `2:30:00`, which is what a spreadsheet makes of a typed `2:30`."""
    if not (clock := _CLOCK.fullmatch(text)):
        return text
    hours, minutes, seconds = map(int, clock.groups())
    if hours == 0 or seconds:
        return f"{hours * 60 + minutes}:{seconds:02}"
    if hours * 60 + minutes <= LONGEST:
        readings = f"{hours + minutes / 60:g} or {hours * 60 + minutes} minutes"
        raise RuleError(f"{quoted(text)} could be {readings}. Write the number that you mean.")
    return f"{hours}:{minutes:02}"


@lru_cache(maxsize=4096)
def _value(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", _VULGAR.sub(r" \1", text)) if len(text) < 40 else ""
    if fraction := _FRACTION.fullmatch(text := number(plain(text))):
        whole, above, below = map(int, fraction.groups())
        return whole + above / below
    if _DECIMAL_COMMA.fullmatch(text) and not like_thousands(text):
        text = text.replace(",", ".")
    return float(text) if _DECIMAL.fullmatch(text) else None
