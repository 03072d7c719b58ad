"""An .xlsx workbook, with each cell as the text that the spreadsheet shows."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import time, timedelta
from itertools import repeat
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.xml.constants import SHEET_MAIN_NS

from charts.pieces.faults import RuleError
from charts.sheets.cells import lines_of
from charts.sheets.limits import MOST_COLUMNS, MOST_ROWS, check_rows, check_sheet_count
from charts.sheets.sheet import Line, Sheet

_ROW, _VALUE, _FORMULA, _MERGE = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "mergeCell")
)
_LITERAL = re.compile(r'"[^"]*"|\\.|\[\$[^\]]*\]')
_UNCALCULATED = "=…"


class _Merge(NamedTuple):
    rows: range
    places: range


def read_workbook(archive: zipfile.ZipFile, data: bytes) -> Iterator[Sheet]:
    # Parsing too many rows would take seconds, and counting them does not.
    parts = [name for name in archive.namelist() if "worksheets/" in name and name.endswith(".xml")]
    check_sheet_count(len(parts))
    check_rows(filled=sum(archive.read(name).count(b"</row>") for name in parts))
    warnings.filterwarnings("ignore", module="openpyxl")  # About styles that we do not read.
    book = _without_its_sheets(data)
    for sheet, link in book.parser.find_sheets():
        if link.target not in book.valid_files or "chartsheet" in link.Type:
            continue
        if sheet.state == "visible":
            with archive.open(link.target) as xml:
                yield Sheet(sheet.name, _Page(book).lines(xml))
        else:
            yield Sheet(sheet.name, [], hidden=True)


def _without_its_sheets(data: bytes) -> Any:
    """`load_workbook` would parse the whole of any sheet that does not state its size."""
    book = ExcelReader(io.BytesIO(data), keep_links=False)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    apply_stylesheet(book.archive, book.wb)
    return book


class _Page:
    """Reads a sheet's XML in one pass, and leaves the meaning of each value to openpyxl.

    openpyxl's own pass gives a merged cell, and a formula with no stored value, as empty cells,
    which in a roster would remove ratings.
    """

    def __init__(self, book: Any) -> None:
        self._styles = Worksheet(book.wb)
        self._parser = WorkSheetParser(
            book.archive,
            book.shared_strings,
            data_only=True,
            epoch=book.wb.epoch,
            date_formats=book.wb._date_formats,
            timedelta_formats=book.wb._timedelta_formats,
        )
        self._texts: dict[tuple[str | None, ...], str] = {}
        self._uncalculated: dict[int, list[int]] = defaultdict(list)
        self._merges: list[_Merge] = []

    def lines(self, xml: IO[bytes]) -> list[Line]:
        lines, gaps = lines_of(self._rows(xml)), self._uncalculated
        _fill_merged(lines, self._merges)
        return [
            replace(line, uncalculated=tuple(gaps[line.number])) if line.number in gaps else line
            for line in lines
        ]

    def _rows(self, xml: IO[bytes]) -> Iterator[list[str]]:
        number = 0
        for _, element in iterparse(xml):
            if element.tag == _ROW:
                skipped = max(int(float(element.get("r", 0))) - number - 1, 0)
                yield from repeat([], skipped)
                number += skipped + 1
                yield self._cells(element, number)
                element.clear()
            elif element.tag == _MERGE:
                self._merges.append(_merge(element.attrib["ref"]))

    def _cells(self, row: Element, number: int) -> list[str]:
        cells: list[str] = []
        place = -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            place = column_index_from_string(letters) - 1 if letters else place + 1
            cells += [""] * (place + 1 - len(cells))
            if _is_uncalculated(cell):
                self._uncalculated[number].append(place)
                cells[place] = _UNCALCULATED
            else:
                cells[place] = self._read(cell)
        return cells

    def _read(self, cell: Element) -> str:
        """A long file repeats most of its cells, so each different one is read once."""
        key = (cell.get("t"), cell.get("s"), cell.findtext(_VALUE), *cell.itertext())
        if key not in self._texts:
            self._texts[key] = _text(ReadOnlyCell(self._styles, **self._parser.parse_cell(cell)))
        return self._texts[key]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return "" if value is None else str(value)
    style = _LITERAL.sub("", cell.number_format)
    if isinstance(value, time | timedelta):
        return _clock(value, with_seconds="s" in style.lower())
    if isinstance(value, int | float) and "%" in style:
        return f"{value * 100:.12g}%"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _clock(value: time | timedelta, *, with_seconds: bool) -> str:
    """A time as it was typed, since a spreadsheet stores a typed `2:30` as half past two."""
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if with_seconds else "")


def _merge(span: str) -> _Merge:
    corners = span.split(":")
    (top, left), (bottom, right) = map(coordinate_to_tuple, (corners[0], corners[-1]))
    return _Merge(range(top, bottom + 1), range(left - 1, min(right, MOST_COLUMNS)))


def _is_uncalculated(cell: Element) -> bool:
    """Whether the cell is a formula with no stored value. Empty text counts as a value."""
    if cell.find(_FORMULA) is None:
        return False
    stored = cell.findtext(_VALUE)
    return not (stored or (stored == "" and cell.get("t") == "str") or cell.get("t") == "inlineStr")


def _fill_merged(lines: list[Line], merges: Iterable[_Merge]) -> None:
    """Repeat a merged value in each cell that it covers, provided that a heading stands above.

    A title, a heading or a caption that is merged only to look wide stays one cell.
    """
    numbers = [line.number for line in lines]
    first_filled = {
        place: line.number
        for line in reversed(lines)
        for place, cell in enumerate(line.cells)
        if cell
    }
    cells_left = MOST_ROWS * MOST_COLUMNS
    for rows, places in merges:
        covered = lines[bisect_left(numbers, rows.start) : bisect_left(numbers, rows.stop)]
        if (cells_left := cells_left - len(covered) * max(len(places), 1)) < 0:
            raise RuleError("This has too many merged cells. Unmerge them, or save it as CSV.")
        if not covered or covered[0].number != rows.start:
            continue
        value = "".join(covered[0].cells[places.start : places.start + 1])
        if len(covered) == 1 and sum(map(bool, covered[0].cells)) == 1:
            continue
        for place in (place for place in places if first_filled.get(place, rows.stop) < rows.start):
            for line in covered:
                line.cells.extend([""] * (place + 1 - len(line.cells)))
                line.cells[place] = value
