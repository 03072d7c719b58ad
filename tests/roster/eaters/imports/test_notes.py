"""An import says what it does not do."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from roster.models import League
from tests.roster.eaters.imports.test_importing import (
    card,
    exported,
    load,
    refusal,
    upload,
    workbook,
)

EVERYTHING = "already has everything"


def notes(league, data):
    return list(load(league, data).notes.sentences())


@pytest.mark.parametrize("what", ["roster", "foods", "events", "pushes", "deck"])
def test_an_untouched_download_has_nothing_to_note(league, admin, what):
    assert EVERYTHING in upload(admin, league, exported(league, what)).text


@pytest.mark.parametrize(
    ("what", "name", "typed"),
    [
        ("roster", "Anatole Dubreuil", "Anatolé Dubreuil"),
        ("foods", "Ribs", "RIBS"),
        ("pushes", "Bites", "bites"),
    ],
)
def test_a_respelt_name_is_said_to_be_kept(league, admin, what, name, typed):
    page = upload(admin, league, exported(league, what).replace(f"\n{name},", f"\n{typed},")).text
    assert f"Not respelt, since an import renames nothing: “{name}” (not “{typed}”)." in page
    assert EVERYTHING not in page


@pytest.mark.parametrize(
    ("what", "name", "noun"),
    [
        ("roster", "Anatole Dubreuil", "Eaters"),
        ("foods", "Ribs", "Food charts"),
        ("pushes", "Bites", "Push charts"),
        ("events", "post", "Event charts"),
    ],
)
def test_missing_rows_are_said_to_remove_nothing(league, what, name, noun):
    rows = [row for row in exported(league, what).splitlines() if not row.startswith(f"{name},")]
    assert notes(league, "\n".join(rows)) == [
        f"{noun} missing from the file are not removed: {name}."
    ]


def test_an_emptied_detail_of_a_food_is_said_to_be_kept(league):
    text = exported(league, "foods").replace("Hot Dogs,hot dogs,10,", "Hot Dogs,hot dogs,,")
    assert notes(league, text) == ["Kept, though its cell is empty: Hot Dogs, minutes."]


def test_a_column_of_the_users_own_is_left_out_by_name(league):
    said = notes(league, "name,Remarks,Gender,Hot Dogs\nAl,brings a bib,M,D-F\n,see above,,")
    assert card(league, "Al") == ("", "D-F")
    assert said[:2] == [
        "Columns left out, as the game has no place for them: “Remarks”, “Gender”.",
        "Left out, as it has nothing in the columns read: row 3.",
    ]


def test_a_formula_with_no_stored_value_removes_no_rating(league):
    data = workbook(Roster=[["name", "Hot Dogs"], ["Anatole Dubreuil", '="Q"&"-V"']])
    assert refusal(league, data).startswith("Row 2, column Hot Dogs: This formula has no stored")


def test_the_command_says_on_standard_error_what_it_assumed_and_did_not_do(league, tmp_path):
    (path := tmp_path / "r.csv").write_bytes("name\nRenée".encode("mac-roman"))
    call_command("import", league.slug, path, "--dry-run", stderr=(err := io.StringIO()))
    assert "read as Windows-1252. That gives “RenŽe”" in err.getvalue()
    assert "Eaters missing from the file are not removed: Agnes" in err.getvalue()
    call_command("import", league.slug, path, "--encoding", "mac-roman")
    assert league.eaters.filter(name="Renée").exists()


def test_a_new_leagues_history_says_how_its_box_was_read(league, outsider):
    sheets = {what: exported(league, what) for what in ("foods", "events", "pushes", "deck")}
    rows = {what: list(csv.reader(io.StringIO(text))) for what, text in sheets.items()}
    box = SimpleUploadedFile("box.xlsx", workbook(**rows, roster=[["name", "Hat"], ["Al", "red"]]))
    outsider.post("/leagues/new/", {"name": "Copy", "box": box})
    history = League.objects.get(slug="copy").box.changes
    assert history.get(action="read").edits[0][2].endswith("no place for them: “Hat”.")
