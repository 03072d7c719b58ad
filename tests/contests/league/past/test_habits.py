"""The short cuts that people take in their own spreadsheets."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from charts.sheets.reading import read_sheets
from contests.league.past.headings import holds_results
from tests.contests.league.past.files import load, notes, refusal, rows_of


def contests_of(league, *columns):
    return list(dict.fromkeys(rows_of(league, "contest", *columns)))


def test_a_contest_written_once_is_filled_down_when_asked_and_never_split(bare):
    file = (
        "Year,Contest,Food,Player,Total\n2018,Open,Ribs,Ann,5\n,,,Bo,4\n,,,Cy,3\n"
        ",Cup,Gyoza,Ann,50\n,Cup,,Bo,4\n2019,Open,Ribs,Ann,6\n,,,Bo,4"
    )
    message = refusal(bare, file)
    assert all(f"Row {row}: This leaves blank" in message for row in (3, 6))
    assert load(bare, file, same_as_above=True).summary().startswith("3 contests, 7 results")
    assert contests_of(bare, "date", "food") == [
        ("Open", "2018", "Ribs"),
        ("Cup", "2018", "Gyoza"),
        ("Open", "2019", "Ribs"),
    ]


def test_months_tell_a_years_contests_apart_and_put_them_in_order(bare):
    file = "date,eater,Ribs\nAug 2019,Ann,5\nAug 2019,Bo,4\nJuly 2019,Cy,3\nJuly 2019,Ann,2"
    load(bare, file)
    assert contests_of(bare, "date") == [("Ribs 2019, July", "2019"), ("Ribs 2019, August", "2019")]
    assert not load(bare, file).contests


def test_dates_and_foods_are_known_by_their_cells_under_any_heading(bare):
    file = "Tag;Name;Essen;Total\n13.04.2019;Ann;hot dog;45,5\n20.04.2019;Ann;Ribs;4"
    load(bare, file)
    assert contests_of(bare, "food") == [
        ("Hot Dogs 13 Apr 2019", "Hot Dogs"),
        ("Ribs 20 Apr 2019", "Ribs"),
    ]
    load(bare, "year,name,born,favourite,Gyoza\n2001,Bo,1970-01-02,Ribs,50")
    assert contests_of(bare, "food")[0] == ("Gyoza 2001", "Gyoza")


def test_contests_named_after_several_foods_need_no_column_of_foods(bare):
    file = "event,name,total\nOyster Bay Open,Ann,5\nSpring Cup,Ann,6"
    assert "does not say what was eaten" in refusal(bare, file)
    load(bare, f"{file}\nHot Dog Derby,Ann,40", food="Ribs")
    assert [food for _, food in contests_of(bare, "food")] == ["Oysters", "Ribs", "Hot Dogs"]


def test_numbered_games_are_contests(bare):
    load(bare, "Year,Game #,Name,Ribs\n2018,1,Ann,4\n2018,2,Ann,5")
    assert contests_of(bare) == [("Ribs 2018, Game 1",), ("Ribs 2018, Game 2",)]


def test_a_column_for_each_year_is_refused_as_that_and_not_taken_for_a_roster(bare):
    file = "Name,2017,2018\nAnn,40,41\nBo,30,"
    assert holds_results(bare, read_sheets("file.csv", file.encode()))
    assert "a column for each year" in refusal(bare, file)


def test_a_lost_decimal_point_is_pointed_out(bare):
    said = notes(load(bare, "year,name,Hot Dogs\n2001,Ann,455\n2001,Bo,80"))
    assert "Check for a slip" in said
    assert "row 2 (Ann, 455)." in said


def test_each_sheet_of_a_workbook_can_be_read_and_gives_its_year(bare, host):
    book = Workbook()
    book.remove(book.active)
    for year in ("2018", "2019"):
        sheet = book.create_sheet(year)
        sheet.append(["Contest", "Eater", "Ribs"])
        sheet.append(["Open", "Ann", 4])
    book.save(data := io.BytesIO())
    upload = {"file": SimpleUploadedFile("club.xlsx", data.getvalue())}
    address = host.post(reverse("import", args=[bare.slug]), upload).url
    assert "sheet=2019" in host.get(address).text
    assert "There is no sheet" in host.get(f"{address}?kind=results&sheet=2020").text
    for chosen in (address, f"{address}?kind=results&sheet=2019"):
        host.post(chosen, {"digest": host.get(chosen).context["plan"].digest()})
    assert contests_of(bare, "date") == [("Open", "2018"), ("Open", "2019")]
