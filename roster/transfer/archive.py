"""The whole box and roster in one zip, from which another league can start."""

import io
import zipfile

from charts.contents import contents
from charts.editor import editing
from charts.pieces.faults import RuleError
from charts.sheets.exports import FILES
from charts.sheets.sheet import Sheet
from charts.sheets.writing import csv_file
from roster.models import League
from roster.transfer.importing import load, sort_tables
from roster.transfer.roster_sheet import roster_rows


def pack(league: League) -> bytes:
    box = contents(league.box)
    files = {name: rows(box) for name, rows in FILES.items()} | {"roster": roster_rows(league)}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in files.items():
            archive.writestr(f"{name}.csv", b"".join(csv_file(rows)))
    return packed.getvalue()


def unpack(sheets: list[Sheet], league: League) -> None:
    """Fill a league whose box is empty."""
    tables = sort_tables(sheets)
    if missing := [name for name in FILES if not tables[name]]:
        raise RuleError(f"A league needs a whole box, and this has no {' or '.join(missing)} file.")
    with editing(league.box, None) as editor:
        load(editor, league, tables)
        if not contents(editor.box).menu:
            raise RuleError("Every food in this box is retired.")
        editor.changes.clear()  # A league's history starts from the box that it was given.
    league.box.refresh_from_db()
