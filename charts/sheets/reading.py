"""Reads any spreadsheet (CSV, TSV or .xlsx, alone or in a zip) into rows of text."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from charts.pieces.faults import RuleError, quoted
from charts.sheets import limits
from charts.sheets.delimited import read_delimited
from charts.sheets.sheet import Sheet

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK = "[Content_Types].xml"
_OTHER_FORMATS = {
    "META-INF/manifest.xml": "an OpenDocument file, such as .ods",
    "Index/Document.iwa": "a Numbers file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
}
"""Zips that cannot be read, each under a member name that identifies it."""


def read_path(path: Path, encoding: str = "") -> list[Sheet]:
    try:
        with path.open("rb") as file:
            return read_file(file, path.name, encoding)
    except OSError as error:
        raise RuleError(f"{path} cannot be read: {error.strerror}.") from None


def read_file(file: IO[bytes], name: str, encoding: str = "") -> list[Sheet]:
    return read_sheets(name, file.read(limits.LARGEST_FILE + 1), encoding)


def read_sheets(filename: str, data: bytes, encoding: str = "") -> list[Sheet]:
    """The file's sheets that are not empty, with hidden ones last. At least one is visible."""
    limits.check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise RuleError("This is an old or password-protected workbook. Save it as .xlsx or CSV.")
    name, is_zip = PurePosixPath(filename).stem, data.startswith(b"PK\x03\x04")
    sheets = []
    for sheet in _unpack(data, encoding) if is_zip else [read_delimited(name, data, encoding)]:
        sheets += [sheet] if sheet.lines or sheet.hidden else []
        limits.check_rows(filled=sum(len(each.lines) for each in sheets))
    if all(sheet.hidden for sheet in sheets):
        hidden = ", ".join(quoted(sheet.name) for sheet in sheets)
        but = hidden and f" but hidden sheets, which are not read: {hidden}"
        raise RuleError(f"There is nothing in this file{but}.")
    return sorted(sheets, key=lambda sheet: sheet.hidden)


def _unpack(data: bytes, encoding: str) -> Iterator[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            members = archive.namelist()
            if other := next(filter(None, map(_OTHER_FORMATS.get, members)), None):
                raise RuleError(f"This is {other}, which cannot be read. Save it as .xlsx or CSV.")
            if _WORKBOOK in members:
                # openpyxl is slow to import, and seldom needed.
                from charts.sheets.workbook import read_workbook  # noqa: PLC0415

                yield from read_workbook(archive, data)
            else:
                yield from _read_members(archive, encoding)
    except RuleError:
        raise
    except Exception as error:  # A damaged workbook can fail in any way at all.
        raise RuleError("This is not a whole .xlsx workbook or zip. Save it again.") from error


def _read_members(archive: zipfile.ZipFile, encoding: str) -> Iterator[Sheet]:
    paths = [PurePosixPath(m.filename) for m in archive.infolist() if not m.is_dir()]
    paths = [path for path in paths if not path.name.startswith(".")]
    limits.check_sheet_count(len(paths))
    for path in paths:
        if path.suffix.lower() not in {".csv", ".tsv", ".txt"}:
            raise RuleError(f"{quoted(path)} is in the zip, which can hold only CSV or TSV files.")
        # Usually one file was saved again by a spreadsheet, and the rest are still Unicode.
        sheet = read_delimited(path.stem, data := archive.read(str(path)), "")
        yield read_delimited(path.stem, data, encoding) if sheet.doubt and encoding else sheet
