"""Reads CSV or TSV, detecting the separator."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from charts.pieces.faults import RuleError
from charts.sheets.cells import lines_of
from charts.sheets.encodings import decode
from charts.sheets.limits import check_rows
from charts.sheets.sheet import Sheet
from charts.sheets.writing import BOM

_NOT_TEXT = (
    "This is not a spreadsheet that can be read: it has bytes that are not text. "
    "Save it as .xlsx, or as CSV in UTF-8."
)


def read_delimited(name: str, data: bytes, encoding: str) -> Sheet:
    check_rows(with_empty=max(data.count(b"\n"), data.count(b"\r")))
    text, doubt = decode(data, encoding)
    if "\0" in text:
        raise RuleError(_NOT_TEXT)
    text = text.removeprefix(BOM)
    try:
        delimiter = max("\t;,|", key=lambda candidate: _score(text[:50_000], candidate))
        rows = list(_split(f"{text}\n\n", delimiter))
    except csv.Error:
        raise RuleError("A cell is far too long. Is a quotation mark left open?") from None
    if rows[-1]:  # The empty line added above ended up inside a quoted cell.
        raise RuleError(f"Row {len(rows)} opens a quotation mark and never closes it.")
    return Sheet(name, lines_of(rows), doubt=doubt)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _score(sample: str, delimiter: str) -> tuple[int, int]:
    """Scores a separator. The right one splits the most rows, and the most evenly."""
    widths = Counter(len(row) for row in islice(_split(sample, delimiter), 100) if len(row) > 1)
    return widths.total(), max(widths.values(), default=0)
