"""How large a file may be, so that reading one never holds up the site."""

from charts.pieces.faults import RuleError

LARGEST_FILE = 12_000_000
LARGEST_UNPACKED = 75_000_000
MOST_ROWS_READ = 60_000
"""In any file. Only past results may have so many, as they load without the league's lock."""
MOST_ROWS = 20_000
MOST_ROWS_IN_ALL = 30_000
"""Room for the largest roster and its charts, in one zip."""
MOST_COLUMNS = 200
MOST_SHEETS = 200
_HEADING_ROWS = 20
"""Rows allowed beyond a limit, for a title and the header."""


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


def check_rows(*, filled: int = 0, with_empty: int = 0, most: int = MOST_ROWS_READ) -> None:
    """Refuse a sheet with too many rows. Empty rows cost little, so their limit is higher."""
    if filled > most + _HEADING_ROWS or with_empty > 2 * most:
        raise RuleError(f"This has more than {most:,} rows, which is the limit.")


def check_row_counts(counts: list[int]) -> None:
    """Refuse a roster or charts with too many rows, in one sheet or in all."""
    check_rows(filled=max(counts, default=0), most=MOST_ROWS)
    if sum(counts) > MOST_ROWS_IN_ALL:
        raise RuleError(f"The sheets have more than {MOST_ROWS_IN_ALL:,} rows in all, the limit.")
