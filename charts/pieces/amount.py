"""Amounts are whole hundredths of a food's unit, so that totals are exact."""

import re
from typing import TypeAlias

from charts.pieces.faults import RuleError, quoted

Amount: TypeAlias = int

UNIT: Amount = 100
LARGEST: Amount = 100_000 * UNIT - 1

_NUMBER = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]{0,15})(?:\.([0-9]{0,2})0*)?")
_DASHES = str.maketrans("−–—‐‑", "-----")


def plain(value: object) -> str:
    """A typed value without its padding or typographic dashes."""
    return "" if value is None else str(value).strip().translate(_DASHES)


def _hundredths(value: object) -> Amount | None:
    if not (match := _NUMBER.fullmatch(plain(value))):
        return None
    sign, units, decimals = match.groups("")
    return int(f"{sign}{units}{decimals:0<2}")


def parse_amount(value: object, *, signed: bool = False) -> Amount:
    amount = _hundredths(value)
    if amount is None:
        raise RuleError(f"{quoted(value)} is not a number with at most two decimals, like 6.25.")
    if amount < 0 and not signed:
        raise RuleError(f"{quoted(value)} is below zero.")
    if abs(amount) > LARGEST:
        raise RuleError(f"{quoted(value)} is past the limit of {format_amount(LARGEST)}.")
    return amount


def parse_whole(value: object, low: int, high: int) -> int:
    amount = _hundredths(value)
    if amount is None or amount % UNIT or not low <= amount // UNIT <= high:
        raise RuleError(f"{quoted(value)} is not a whole number from {low} to {high}.")
    return amount // UNIT


def format_amount(amount: Amount) -> str:
    """The amount with two decimals: 6.20."""
    units, decimals = divmod(abs(amount), UNIT)
    return f"{'-' if amount < 0 else ''}{units}.{decimals:02}"


def format_short(amount: Amount) -> str:
    """The amount without trailing zeros: 6.2, or 76."""
    return format_amount(amount).rstrip("0").removesuffix(".")


def format_signed(amount: Amount) -> str:
    return f"{'+' if amount >= 0 else '−'}{format_amount(abs(amount))}"
