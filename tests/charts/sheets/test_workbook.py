import io
import zipfile
from datetime import time, timedelta

import openpyxl
import pytest
from openpyxl.chart import BarChart

from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from charts.sheets.sheet import number
from charts.starter.box import FOODS
from roster.eaters.rating.columns import Choices, Columns
from roster.eaters.rating.results import read_results


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def cells(data):
    (sheet,) = read_sheets("book.xlsx", data)
    return [line.cells for line in sheet.lines]


def results(book):
    return read_results(Columns(read_sheets("book.xlsx", saved(book))), FOODS[0].chart, Choices())


def rewritten(data, old, new):
    """The workbook with its XML changed, for what openpyxl does not write."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out := io.BytesIO(), "w") as z,
    ):
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            z.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (time(2, 30), "h:mm", "2:30"),
        (time(0, 2, 30), "mm:ss", "0:02:30"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
        (-0.1, "0%", "-10%"),
        (10, '0"%"', "10"),
    ],
)
def test_a_time_or_a_percentage_reads_as_it_was_typed(value, style, text):
    book = book_of([value])
    book.active["A1"].number_format = style
    assert cells(saved(book)) == [[text]]


def test_one_number_reads_by_each_cells_own_style():
    book = book_of([0.5, 0.5, 0.5, "0.5"])
    book.active["B1"].number_format, book.active["C1"].number_format = "0%", "h:mm"
    assert cells(saved(book)) == [["0.5", "50%", "12:00", "0.5"]]


def test_rows_and_cells_keep_their_places_whether_or_not_the_file_states_them():
    data = saved(book_of(["a", "b"], ["c"], [], [None, None, "d"]))
    for stated in (b' r="A1"', b' r="B1"', b' r="1"', b' r="2"'):
        data = rewritten(data, stated, b"")
    (sheet,) = read_sheets("book.xlsx", data)
    read = {line.number: line.cells for line in sheet.lines}
    assert read == {1: ["a", "b"], 2: ["c"], 4: ["", "", "d"]}


def test_a_sheet_that_is_only_a_chart_is_passed_over():
    book = book_of(["Ann", 30])
    book.create_chartsheet("Graph").add_chart(BarChart())
    assert cells(saved(book)) == [["Ann", "30"]]


def test_a_number_in_scientific_notation_is_a_plain_number():
    assert [number(text) for text in ("1.155E+01", "-5e-1", "1E+02")] == ["11.55", "-0.5", "100"]


def test_a_merged_name_counts_for_each_of_its_rows():
    book = book_of(["Summer fair"], ["year", "name", "total"], [2015, "Ann", 40], [2016, None, 50])
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("B3:B4")
    assert results(book).totals == {"Ann": [4000, 5000]}


def test_a_merge_fills_the_columns_that_have_headings_and_a_caption_stays_one_cell():
    book = book_of(["name", None, "Ribs", "Gyoza"], ["Ann", None, "C"], ["Juniors"])
    for merge in ("A1:B1", "A2:B2", "C2:D2", "A3:D3"):
        book.active.merge_cells(merge)
    assert cells(saved(book))[1:] == [["Ann", "", "C", "C"], ["Juniors"]]


def test_a_merge_over_the_whole_sheet_makes_no_more_rows():
    book = book_of(["name"], ["Ann"])
    book.active.merge_cells("A2:A3")
    assert cells(rewritten(saved(book), b'"A2:A3"', b'"A2:XFD1048576"')) == [["name"], ["Ann"]]


def test_a_formula_with_no_stored_value_is_refused_only_where_it_is_needed():
    book = book_of(["name", "total", "twice"], ["Ann", 30, "=B2*2"], ["Total", "=SUM(B2:B2)"])
    assert results(book).totals == {"Ann": [3000]}
    book.active["B2"] = "=15*2"
    with pytest.raises(RuleError, match="Row 2, column total: This formula has no stored value"):
        results(book)


def test_a_formula_that_worked_out_as_empty_is_an_empty_cell():
    data = rewritten(saved(book_of(["Ann", '=""'])), b'<c r="B1"', b'<c r="B1" t="str"')
    assert cells(data) == [["Ann", ""]]


def test_a_hidden_sheet_is_named_and_not_read():
    book = book_of(["name", "total"], ["Old", 1])
    book.create_sheet("New").append(["Ann", 30])
    book.active = 1
    book["Sheet"].sheet_state = "hidden"
    read = results(book)
    assert read.totals == {"Ann": [3000]}
    assert list(read.notes.sentences()) == ["Hidden sheets are not read: “Sheet”."]
    book["New"].delete_rows(1)
    with pytest.raises(RuleError, match="but hidden sheets, which are not read: “Sheet”"):
        results(book)


def test_an_ods_file_is_told_to_be_saved_as_xlsx():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as ods:
        for member in ("mimetype", "content.xml", "META-INF/manifest.xml"):
            ods.writestr(member, "")
    with pytest.raises(RuleError, match=r"such as \.ods, which cannot be read\. Save it as \.xlsx"):
        read_sheets("roster.ods", file.getvalue())
