"""Totals and contest lengths, as the keepers of results write them."""

import re
import unicodedata
from functools import lru_cache

from charts.pieces.amount import LARGEST, UNIT, format_amount, plain
from charts.pieces.faults import RuleError, quoted
from charts.sheets.sheet import number

SHORTEST, LONGEST = 0.5, 120

_DECIMAL = re.compile(r"\+?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
_FRACTION = re.compile(r"([0-9]+)[ -]([1-9])[/⁄]([2-9])")
_VULGAR = re.compile(r" ?([¼½¾⅓⅔⅛⅜⅝⅞])")
_LIKE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_LENGTH = re.compile(r"(.*?)(?::([0-5][0-9]))? ?(?:m|mins?\.?|minutes?)?", re.IGNORECASE)


def has_figure(text: str) -> bool:
    """`DQ`, `n/a` and `#DIV/0!` are no result. `45*` is one, so it must be read or refused."""
    return any(map(str.isnumeric, text)) and not text.startswith("#DIV")


def is_figure(text: str) -> bool:
    return _value(text) is not None


def like_thousands(text: str) -> bool:
    return bool(_LIKE_THOUSANDS.fullmatch(text))


def read_total(text: str) -> float:
    """In hundredths, and not yet rounded, because it is still to be scaled and averaged."""
    if (value := _value(text)) is None:
        if like_thousands(text):
            readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
            raise RuleError(f"{quoted(text)} could be {readings}. Write the one that you mean.")
        raise RuleError(
            f"{quoted(text)} is not a total. Write a number of zero or more, like 6.25."
        )
    if value * UNIT > LARGEST:
        raise RuleError(f"{quoted(text)} is past the limit of {format_amount(LARGEST)}.")
    return value * UNIT


@lru_cache(maxsize=256)
def read_length(text: str) -> float:
    """Minutes, from `12`, `2.5`, `2:30` or `12 min`."""
    if (match := _LENGTH.fullmatch(text)) and (whole := _value(match[1])) is not None:
        minutes = whole + int(match[2] or 0) / 60
        if SHORTEST <= minutes <= LONGEST:
            return minutes
    raise RuleError(f"{quoted(text)} is not a contest length of {SHORTEST} to {LONGEST} minutes.")


@lru_cache(maxsize=4096)
def _value(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", _VULGAR.sub(r" \1", text)) if len(text) < 40 else ""
    if fraction := _FRACTION.fullmatch(text := number(plain(text))):
        whole, above, below = map(int, fraction.groups())
        return whole + above / below
    return float(text) if _DECIMAL.fullmatch(text) else None
