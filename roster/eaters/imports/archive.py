"""The whole box and roster in one zip, from which another league can start."""

import io
import zipfile

from charts.contents import contents
from charts.editor import editing
from charts.models import Change
from charts.pieces.faults import RuleError
from charts.sheets.exports import FILES
from charts.sheets.notes import MOST_CASES_SHOWN
from charts.sheets.sheet import Sheet, encoding_guess
from charts.sheets.writing import csv_file
from roster.eaters.imports.importing import load, unread_sheets
from roster.eaters.imports.kinds import sort_tables
from roster.eaters.imports.picture_sheet import HEADINGS, chosen_pictures
from roster.eaters.imports.roster_sheet import roster_rows
from roster.models import League

_NEEDED = {"food": "foods", "event": "events", "push": "pushes", "deck": "deck"}


def pack(league: League) -> bytes:
    box = contents(league.box)
    files = {name: rows(box) for name, rows in FILES.items()} | {"roster": roster_rows(league)}
    if chosen := chosen_pictures(league):
        files["pictures"] = [HEADINGS, *chosen]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in files.items():
            archive.writestr(f"{name}.csv", b"".join(csv_file(rows)))
    return packed.getvalue()


def unpack(sheets: list[Sheet], league: League) -> None:
    """Fill a league whose box is empty. There is no preview, so the history gets its notes."""
    tables = sort_tables(sheets)
    if missing := [name for kind, name in _NEEDED.items() if not tables[kind]]:
        raise RuleError(f"A league needs a whole box, and this has no {' or '.join(missing)} file.")
    with editing(league.box, None) as editor:
        notes = unread_sheets(sheets)
        notes.update(load(editor, league, tables))
        if not contents(editor.box).menu:
            raise RuleError("Every food in this box is retired.")
        editor.changes.clear()  # A league's history starts from the box that it was given.
        if doubt := encoding_guess(sheets):
            notes.add(f"Read as {doubt.encoding}, since the file is not Unicode", doubt.shown)
        if remarks := [("Note", "", note) for note in notes.sentences(MOST_CASES_SHOWN)]:
            editor.note(
                Change.Kind.LEAGUE, "read", "the box that started the league", None, remarks
            )
    league.box.refresh_from_db()
