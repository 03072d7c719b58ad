"""How large a file may be, so that reading one never holds up the site."""

from charts.pieces.faults import RuleError

LARGEST_FILE = 5_000_000
LARGEST_UNPACKED = 25_000_000
MOST_ROWS = 20_000
MOST_ROWS_IN_ALL = 30_000
"""Room for the largest roster and its charts, in one zip."""
MOST_COLUMNS = 200
MOST_SHEETS = 200
_HEADING_ROWS = 20
"""Rows allowed beyond `MOST_ROWS`, for a title and the header."""


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise RuleError(f"The file is over the limit of {LARGEST_FILE // 1_000_000} MB.")


def check_unpacked_size(size: int) -> None:
    if size > LARGEST_UNPACKED:
        limit = LARGEST_UNPACKED // 1_000_000
        raise RuleError(f"This unpacks to more than {limit} MB, which is the limit.")


def check_sheet_count(count: int) -> None:
    if count > MOST_SHEETS:
        raise RuleError(f"This holds more than {MOST_SHEETS} sheets, which is the limit.")


def check_rows(*, filled: int = 0, with_empty: int = 0) -> None:
    """Refuse a sheet with too many rows. Empty rows cost little, so their limit is higher."""
    if filled > MOST_ROWS + _HEADING_ROWS or with_empty > 5 * MOST_ROWS:
        raise RuleError(f"This has more than {MOST_ROWS:,} rows, which is the limit.")


def check_row_counts(counts: list[int]) -> None:
    """Refuse a workbook or zip with too many rows, in one sheet or in all."""
    check_rows(filled=max(counts, default=0))
    if sum(counts) > MOST_ROWS_IN_ALL:
        raise RuleError(f"The sheets have more than {MOST_ROWS_IN_ALL:,} rows in all, the limit.")
