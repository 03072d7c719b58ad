"""The one reader of spreadsheets: CSV, TSV and .xlsx, alone or in a zip, become rows of text."""

import csv
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

import chardet

from charts.names import tidy
from charts.pieces.faults import RuleError, quoted
from charts.sheets.sheet import Line, Sheet
from charts.sheets.writing import unguard

LARGEST_FILE = 5_000_000
LARGEST_UNPACKED = 25_000_000
MOST_ROWS = 20_000
MOST_ROWS_IN_ALL = 30_000
"""Room for the largest roster and its charts, in one zip."""
MOST_COLUMNS = 200
MOST_SHEETS = 200
_HEADING_ROWS = 20
"""A title and the header do not count against `MOST_ROWS`, give or take."""

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NOT_TEXT = "This is not a spreadsheet that can be read. Save it as .xlsx or CSV."
_TOO_MANY_ROWS = f"This has more than {MOST_ROWS:,} rows, which is the limit."


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise RuleError(f"The file is over the limit of {LARGEST_FILE // 1_000_000} MB.")


def read_path(path: Path) -> list[Sheet]:
    try:
        with path.open("rb") as file:
            return read_file(file, path.name)
    except OSError as error:
        raise RuleError(f"{path} cannot be read: {error.strerror}.") from None


def read_file(file: IO[bytes], name: str) -> list[Sheet]:
    return read_sheets(name, file.read(LARGEST_FILE + 1))


def read_sheets(filename: str, data: bytes) -> list[Sheet]:
    """Every sheet that has anything in it. There is at least one."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise RuleError("This is an old or password-protected workbook. Save it as .xlsx or CSV.")
    name = PurePosixPath(filename).stem
    found = _unpack(data) if data.startswith(b"PK\x03\x04") else [_read_text(name, data)]
    sheets = []
    for sheet in found:
        sheets += [sheet] if sheet.lines else []
        _check_row_counts([len(each.lines) for each in sheets])
    if not sheets:
        raise RuleError("There is nothing in this file.")
    return sheets


def _unpack(data: bytes) -> Iterator[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                limit = LARGEST_UNPACKED // 1_000_000
                raise RuleError(f"This unpacks to more than {limit} MB, which is the limit.")
            if "[Content_Types].xml" in archive.namelist():
                yield from _read_workbook(archive, data)
            else:
                yield from _read_members(archive)
    except RuleError:
        raise
    except Exception as error:  # A damaged workbook can fail in any way at all.
        raise RuleError("This is not a whole .xlsx workbook or zip. Save it again.") from error


def _read_members(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    paths = [PurePosixPath(m.filename) for m in archive.infolist() if not m.is_dir()]
    paths = [path for path in paths if not path.name.startswith(".")]
    _check_sheet_count(len(paths))
    for path in paths:
        if path.suffix.lower() not in {".csv", ".tsv", ".txt"}:
            raise RuleError(f"{quoted(path)} is in the zip, which can hold only CSV or TSV files.")
        yield _read_text(path.stem, archive.read(str(path)))


def _check_sheet_count(count: int) -> None:
    if count > MOST_SHEETS:
        raise RuleError(f"This holds more than {MOST_SHEETS} sheets, which is the limit.")


def _check_row_counts(counts: list[int]) -> None:
    if max(counts, default=0) > MOST_ROWS + _HEADING_ROWS:
        raise RuleError(_TOO_MANY_ROWS)
    if sum(counts) > MOST_ROWS_IN_ALL:
        raise RuleError(f"The sheets have more than {MOST_ROWS_IN_ALL:,} rows in all, the limit.")


def _read_workbook(archive: zipfile.ZipFile, data: bytes) -> Iterator[Sheet]:
    import openpyxl  # noqa: PLC0415 - slow to import, and seldom needed

    # Parsing that many rows would take seconds, and counting them does not.
    parts = [name for name in archive.namelist() if "worksheets/" in name and name.endswith(".xml")]
    _check_sheet_count(len(parts))
    _check_row_counts([archive.read(name).count(b"</row>") for name in parts])
    warnings.filterwarnings("ignore", module="openpyxl")  # About styles that we do not read.
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for page in book.worksheets:
        page.reset_dimensions()  # Some programs write the wrong size.
        if page.sheet_state == "visible":
            yield _sheet(page.title, page.iter_rows(values_only=True))


def _read_text(name: str, data: bytes) -> Sheet:
    if max(data.count(b"\n"), data.count(b"\r")) > 5 * MOST_ROWS:
        raise RuleError(_TOO_MANY_ROWS)
    found = chardet.detect(data, max_bytes=LARGEST_UNPACKED, include_encodings=_ENCODINGS)
    try:
        text = data.decode(found["encoding"] or "ascii")
    except UnicodeDecodeError:
        raise RuleError(_NOT_TEXT) from None
    if "\0" in text:
        raise RuleError(_NOT_TEXT)
    delimiter = max("\t;,|", key=lambda candidate: _fit(text[:50_000], candidate))
    try:
        rows = list(_split(f"{text}\n\n", delimiter))
    except csv.Error:
        raise RuleError("A cell is far too long. Is a quotation mark left open?") from None
    if rows[-1]:  # The empty last line was swallowed.
        raise RuleError(f"Row {len(rows)} opens a quotation mark and never closes it.")
    return _sheet(name, rows)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """The true separator splits the most rows, and the most evenly."""
    widths = Counter(len(row) for row in islice(_split(sample, delimiter), 100) if len(row) > 1)
    return widths.total(), max(widths.values(), default=0)


def _sheet(name: str, rows: Iterable[Sequence[object]]) -> Sheet:
    lines: list[Line] = []
    for number, row in enumerate(rows, 1):
        if number > 5 * MOST_ROWS or len(lines) > MOST_ROWS + _HEADING_ROWS:
            raise RuleError(_TOO_MANY_ROWS)
        if any(row[MOST_COLUMNS:]):
            raise RuleError(f"Row {number} has more than {MOST_COLUMNS} columns, the limit.")
        if any(cells := [_text(value) for value in row[:MOST_COLUMNS]]):
            lines.append(Line(number, cells))
    return Sheet(name, lines)


def _text(value: object) -> str:
    text = f"{value:.12g}" if isinstance(value, float) else "" if value is None else str(value)
    return text if text.isascii() and text.isalnum() else unguard(tidy(text))
