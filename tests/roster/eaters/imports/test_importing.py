import csv
import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from charts.contents import contents
from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from roster.eaters.editing import save_eater
from roster.eaters.imports import archive
from roster.eaters.imports.importing import run_import
from roster.eaters.imports.kinds import sort_tables
from roster.models import League
from tests import cast

FILES = ["roster", "foods", "events", "pushes", "deck"]


def load(league, data, name="file.csv", into=""):
    data = data.encode() if isinstance(data, str) else data
    outcome = run_import(league, read_sheets(name, data), None, into=into, approve=lambda _: True)
    league.box.refresh_from_db()
    return outcome


def refusal(league, data, **options):
    before = everything(league)
    with pytest.raises(RuleError) as error:
        load(league, data, **options)
    assert everything(league) == before
    return str(error.value)


def exported(league, what):
    call_command("export", league.slug, what, stdout=(out := io.StringIO()))
    return out.getvalue()


def everything(league):
    return [exported(league, what) for what in FILES]


def card(league, name):
    eater = league.eaters.get(name=name)
    return eater.hometown, str(eater.rating(cast.food(league)))


def as_excel_reads(text):
    def cell(value):
        try:
            return float(value)
        except ValueError:
            return value or None

    return [[cell(value) for value in row] for row in csv.reader(io.StringIO(text))]


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def european_csv(rows):
    shown = [[f"{c:g}".replace(".", ",") if isinstance(c, float) else c for c in r] for r in rows]
    csv.writer(text := io.StringIO(), delimiter=";").writerows(shown)
    return text.getvalue().encode("cp1252", "replace")


@pytest.mark.parametrize("what", FILES)
def test_an_untouched_export_changes_nothing_even_after_excel(league, what):
    load(league, "name,hometown\nŁukasz,Łódź\n=SUM(A1),<b>\n'@x,-y")
    text = exported(league, what)
    rows = as_excel_reads(text)
    for data in (text, workbook(Sheet1=rows), european_csv(rows)):
        assert load(league, data).changes == []


CLEAN = 'name,hometown,Hot Dogs\nZoë “Z” Ash,"Mobile, AL",C-H\n'


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n"),
        "Roster, 2027\n\nHOT_DOGS ; Name;HomeTown;;\n;;\n c – h ; Zoë “Z” Ash ;Mobile, AL;;\n\n",
        "sep=;\nname;hometown;hot dogs\nZoë “Z” Ash;Mobile, AL;C to H",
        "name\thometown\tHot Dogs\nZoë “Z” Ash\tMobile, AL\tc-h\n" * 2,
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(league, data):
    assert load(league, data).summary() == "1 eater added"
    assert card(league, "Zoë “Z” Ash") == ("Mobile, AL", "C-H")


def test_an_import_removes_no_eater_and_no_rating_whose_column_is_absent(league):
    load(league, CLEAN)
    load(league, 'name,Ribs\n"zoe ""Z"" ash",T')
    assert card(league, "Zoë “Z” Ash") == ("Mobile, AL", "C-H")
    assert league.eaters.count() == 61


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("name,Hot Dogs\nOk,C\nAl,Z\nBo,H-C", "Row 3, column Hot Dogs: “Z” is off the chart"),
        ("name,Ribs\nAl,C\n\nal,D", "Row 4, column Ribs: Al is on row 2 too, with “C” here."),
        ("name,Pizza\nAl,C", "Row 1, column Pizza: “Pizza” is not a food in this league"),
        ("name,Pizza\nAl,good\nBo,bad\nCy,C-H", "“Pizza” is not a food in this league"),
        ("chart,from,to,result,odds\nBites,1,100,TOP,1", "“odds” is not a column of a push chart"),
        ("name,Ribs,ribs\nAl,C,C", "This column is there twice."),
        ("name,Ribs\nAl,C,D", "Row 2: “D” is under no heading."),
        ("name,Ribs\n,C", "Row 2, column Name: An eater needs a name."),
        ('name,Ribs\n"Al,C\nBo,D\n', "quotation mark"),
        ("```\nname\nAl\n```", "Row 4, column Name: An eater needs a name."),
        ("who,what\nAl,C", "No header row was found."),
        ("", "nothing in this file"),
        (b"PK\x03\x04 and then nothing", "not a whole .xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a spreadsheet"),
        (
            "chart,from,to,result\nBites,1,40,none\n\nBites,42,100,TOP",
            "row 4, column from: There is a gap",
        ),
        ("from,to,result\n1,100,TOP", "does not say which chart"),
        (
            "chart,from,to,text,effect,next chart\nmid,1,100,Round,chart,Mid-contest",
            "loop: mid → mid",
        ),
        (
            "chart,from,to,text,effect,next chart\npre,1,100,Off,chart,zoo",
            "row 2, column next chart",
        ),
        ("event,eat,mod\n1,26,+1", "Row 2, column eat: “26” is not a whole number from 1 to 25."),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_and_nothing_changes(league, data, message):
    assert message in refusal(league, data)


def test_files_past_the_limits_are_refused(league):
    assert "12 MB" in refusal(league, b"x" * 12_000_001)
    assert "20,000 rows" in refusal(league, "name\n" + "x\n" * 20_100)
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/worksheets/sheet1.xml", b" " * 75_000_001)
    assert "unpacks to more than 75 MB" in refusal(league, bomb.getvalue())


def paper_chart():
    rows = [["", *"ABCDEFGHIJKLMNOPQRSTUVWX"]]
    return rows + [[row, *(50.5 - row - column for column in range(24))] for row in range(1, 26)]


def test_a_chart_typed_from_paper_goes_to_the_food_that_the_file_is_named_for(league):
    load(league, european_csv([["Pounds per minute"], *paper_chart()]), name="my ribs chart.csv")
    assert cast.food(league, "Ribs").chart.cells[1][:2] == (4850, 4750)


def test_a_workbook_adds_a_food_and_rates_eaters_for_it(league):
    head, *rows = paper_chart()
    food = [["food", "unit", "minutes", *head], *(["Pizza", "slices", 9, *row] for row in rows)]
    load(league, workbook(Roster=[["Name", "Pizza"], ["Al", "B"]], Chart=food))
    assert str(league.eaters.get(name="Al").rating(cast.food(league, "Pizza"))) == "B"


def test_a_sheet_of_notes_is_named_and_left_unread(league):
    outcome = load(league, workbook(Notes=[["Made by Robin"]], Roster=[["Name"], ["Al"]]))
    assert outcome.summary() == "1 eater added"
    assert "Sheets of notes are not read: “Notes”." in outcome.notes.sentences()


def test_a_fault_in_one_sheet_undoes_the_others(league):
    data = workbook(Ribs=paper_chart(), Roster=[["Name", "Ribs"], ["Al", "?"]])
    assert refusal(league, data).startswith("Roster, row 2, column Ribs")


def test_a_deck_may_leave_out_its_event_card(league):
    load(league, "event,eat,mod\n" + "".join(f"{n},7,max\n" for n in range(1, 101)))
    assert {card and card.eat for card in contents(league.box).deck.cards} == {None, 7}


def upload(client, league, data, query=""):
    url = f"/leagues/{league.slug}/eaters/spreadsheets/{query}"
    data = data.encode() if isinstance(data, str) else data
    return client.post(url, {"file": SimpleUploadedFile("r.csv", data)}, follow=True)


def apply(client, preview):
    form = {"digest": preview.context["outcome"].digest}
    return client.post(preview.wsgi_request.get_full_path(), form, follow=True)


def test_the_browser_previews_first_and_applies_once(league, admin, ada):
    preview = upload(admin, league, CLEAN)
    assert "1 eater added" in preview.text
    assert league.eaters.count() == 60
    assert all("is imported" in apply(admin, preview).text for _ in range(2))
    assert (league.eaters.count(), league.box.changes.get().by) == (61, ada)


def test_an_edit_since_the_preview_is_not_overwritten_unseen(league, admin, hana):
    eater = league.eaters.first()
    preview = upload(admin, league, f"name,hometown\n{eater.name},Lima")
    save_eater(league, eater.pk, eater.values(), {"hometown": "Oslo"}, hana)
    assert "<del>Oslo</del>" in apply(admin, preview).text
    assert card(league, eater.name)[0] == "Oslo"


def test_a_member_cannot_import(league, member):
    assert upload(member, league, CLEAN).status_code == 403
    assert not league.box.uploads.exists()


def test_a_dry_run_shows_the_changes_and_makes_none(league, tmp_path):
    (path := tmp_path / "r.csv").write_text(CLEAN)
    call_command("import", league.slug, path, "--dry-run", stdout=(out := io.StringIO()))
    assert "Added Zoë “Z” Ash" in out.getvalue()
    assert league.eaters.count() == 60
    with pytest.raises(CommandError, match="no league at “nope”"):
        call_command("import", "nope", path)


def test_the_zip_starts_an_identical_league(league, outsider):
    load(league, workbook(Ribs=paper_chart(), Roster=[["Name", "retired"], ["'=1", "Yes"]]))
    box = SimpleUploadedFile("box.zip", archive.pack(league))
    outsider.post("/leagues/new/", {"name": "Copy", "box": box})
    assert everything(League.objects.get(slug="copy")) == everything(league)


def test_half_a_box_starts_no_league(host):
    box = SimpleUploadedFile("roster.csv", CLEAN.encode())
    assert "needs a whole box" in host.post("/leagues/new/", {"name": "Half", "box": box}).text
    assert League.objects.count() == 1


def test_a_file_whose_name_only_contains_a_foods_name_replaces_nothing(league):
    grid = "\n".join([",".join("ABCDEFGHIJKLMNOPQRSTUVWX"), *[",".join("1" * 24)] * 25]).encode()
    before = cast.food(league, "Chicken Wings").chart
    with pytest.raises(RuleError, match="does not say which food"):
        load(league, grid, "Spicy Chicken Wings.csv")
    assert cast.food(league, "Chicken Wings").chart == before
    load(league, grid, "chicken_wings chart (2).csv")
    assert cast.food(league, "Chicken Wings").chart != before


def test_a_zip_has_room_for_the_longest_roster_and_its_charts():
    def zipped(*lengths):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for number, length in enumerate(lengths):
                archive.writestr(f"{number}.csv", "a,b\n" * length)
        return data.getvalue()

    assert len(read_sheets("box", zipped(20_001, 3000))) == 2
    with pytest.raises(RuleError, match="30,000 rows in all"):
        sort_tables(read_sheets("box", zipped(20_000, 10_001)))
