"""CSV that a spreadsheet opens as it was meant: the right encoding, and text that stays text."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeAlias

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Rows: TypeAlias = Iterable[Sequence[Hashable]]

BOM = "\ufeff"
_ROWS_A_CHUNK = 250  # A download whose client has gone stops at the end of a chunk.

# Apostrophes already there are part of the match, so that `unguard` can always undo `guard`.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def guard(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def list_in_a_cell(names: Iterable[str]) -> str:
    """Names with semicolons between them, and quotation marks round any that need them."""
    text = io.StringIO()
    csv.writer(text, delimiter=";", lineterminator="").writerow(names)
    return text.getvalue()


def listed_in(cell: str) -> list[str]:
    """The names that `list_in_a_cell` was given."""
    return [name for row in csv.reader([cell], delimiter=";") for name in row if name.strip()]


def csv_text(rows: Rows, line_end: str = "\n") -> str:
    text, rows = io.StringIO(), list(rows)
    # Cells repeat and few need a guard, so most rows can be written as they are.
    texts = (cell for cell in set(chain.from_iterable(rows)) if isinstance(cell, str))
    if any(_FORMULA.match(cell) for cell in texts if not cell[:1].isalnum()):
        rows = [[guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    csv.writer(text, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def csv_chunks(rows: Rows, line_end: str = "\n") -> Iterator[str]:
    remaining = iter(rows)
    while chunk := csv_text(islice(remaining, _ROWS_A_CHUNK), line_end):
        yield chunk


def csv_file(rows: Rows) -> Iterator[bytes]:
    """With the byte-order mark that tells Excel it is UTF-8."""
    yield BOM.encode()
    yield from (chunk.encode() for chunk in csv_chunks(rows, "\r\n"))


def attachment(name: str, extension: str) -> dict[str, str]:
    filename = f"{slugify(name)[:100] or 'gurgitate'}.{extension}"
    return {"Content-Disposition": str(content_disposition_header(True, filename))}


def csv_download(name: str, rows: Rows) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        csv_file(rows), content_type="text/csv; charset=utf-8", headers=attachment(name, "csv")
    )
