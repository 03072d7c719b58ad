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
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple

from charts.pieces.faults import RuleError
from charts.sheets.cells import lines_of
from charts.sheets.limits import MOST_COLUMNS, MOST_ROWS, check_rows, check_sheet_count
from charts.sheets.sheet import Line, Sheet

_FORMULA_OR_MERGE = re.compile(rb"[<:](?:f|mergeCell)[ >/]")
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
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for page in book.worksheets:
        if page.sheet_state == "visible":
            yield Sheet(page.title, _lines(archive, page))
        else:
            yield Sheet(page.title, [], hidden=True)


def _lines(archive: zipfile.ZipFile, page: Any) -> list[Line]:
    page.reset_dimensions()  # Some programs write the wrong size.
    formulas, merges = _formulas_and_merges(archive.read(page._worksheet_path))
    lines = lines_of(
        [_UNCALCULATED if place in gaps else _text(cell) for place, cell in enumerate(row)]
        for number, row in enumerate(page.iter_rows(), 1)
        for gaps in [formulas.get(number, ())]
    )
    _fill_merged(lines, merges)
    return [replace(line, uncalculated=tuple(formulas.get(line.number, ()))) for line in lines]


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


def _formulas_and_merges(xml: bytes) -> tuple[dict[int, list[int]], list[_Merge]]:
    """By row, the formulas with no stored value; and the merged cells.

    openpyxl's fast reader gives both as empty cells, which in a roster would remove ratings.
    """
    formulas, merges = defaultdict(list), []
    for _, element in iterparse(io.BytesIO(xml)) if _FORMULA_OR_MERGE.search(xml) else ():
        tag = element.tag.rpartition("}")[2]
        if tag == "c" and _is_uncalculated(element):
            row, column = coordinate_to_tuple(element.attrib["r"])
            formulas[row].append(column - 1)
        elif tag == "mergeCell":
            corners = element.attrib["ref"].split(":")
            (top, left), (bottom, right) = map(coordinate_to_tuple, (corners[0], corners[-1]))
            merges.append(_Merge(range(top, bottom + 1), range(left - 1, min(right, MOST_COLUMNS))))
        elif tag == "row":
            element.clear()
    return formulas, merges


def _is_uncalculated(cell: Element) -> bool:
    """Whether the cell is a formula with no stored value. Empty text counts as a value."""
    stored = cell.findtext("{*}v")
    has_value = stored or (stored == "" and cell.get("t") == "str") or cell.get("t") == "inlineStr"
    return not has_value and cell.find("{*}f") is not None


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
