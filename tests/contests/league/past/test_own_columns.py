"""Results as people keep them."""

from datetime import date

import pytest

from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from contests.league.past.dates import Dates, Day
from contests.league.past.headings import holds_results
from tests import cast
from tests.contests.league.past.files import (
    PIER,
    everything,
    exported,
    load,
    notes,
    refusal,
    rows_of,
)


def test_years_and_a_division_name_the_contests_and_a_heading_the_food(bare):
    plan = load(bare, PIER)
    assert rows_of(bare, "contest", "date", "place", "eater", "total") == [
        ("Hot Dogs 2010", "2010", "1", "Ann Chovy", "20.00"),
        ("Hot Dogs 2010", "2010", "1", "Bo Logna", "20.00"),
        ("Hot Dogs 2018, men", "2018", "1", "Bo Logna", "58.00"),
        ("Hot Dogs 2018, men", "2018", "2", "Cy Pickle", "47.00"),
        ("Hot Dogs 2018, women", "2018", "1", "Cyrus Pickle", "9.00"),
        ("Hot Dogs 2019, women", "2019", "1", "Ann Chovy", "31.00"),
        ("Hot Dogs 2019, women", "2019", "2", "Dee Lish", "22.00"),
        ("Hot Dogs 2019, men", "2019", "1", "Bo Logna", "60.50"),
        ("Hot Dogs 2019, men", "2019", "2", "Cy Pickle", "44.00"),
    ]
    assert "repeat of another row: row 8" in notes(plan)
    assert "10 minutes for Hot Dogs" in notes(plan)


def test_a_division_can_be_left_out(bare):
    load(bare, PIER, columns={"division": "none"})
    assert [contest.name for contest in bare.contests.finished()][1:] == [
        "Hot Dogs 2018",
        "Hot Dogs 2019",
    ]


def test_new_eaters_are_rated_and_nobody_elses_card_changes(league):
    before, known = exported(league, "roster"), league.eaters.first()
    load(
        league,
        f"year,minutes,eater,Hot dog total\n2001,20,Ann,60\n2001,20,{known.name.upper()},1",
    )
    assert [
        row for row in exported(league, "roster").splitlines() if not row.startswith("Ann,")
    ] == before.splitlines()
    food = cast.food(league)
    expected = food.forecast()[league.eaters.get(name="Ann").rating(food)].total
    assert expected == pytest.approx(30_00, rel=0.05)


def test_look_alikes_are_joined_only_when_asked_and_still_import_once(bare):
    file = "year,name,Ribs\n2001,Matt Stone,9\n2001,Bo,3\n2002,Matthew Stone,8\n2002,Bo,4"
    plan = load(bare, file, same=["Matthew Stone"])
    assert [(pair.name, pair.resembles) for pair in plan.look_alikes] == [
        ("Matthew Stone", "Matt Stone")
    ]
    assert bare.eaters.get(name="Matt Stone").entries.count() == 2
    before = everything(bare)
    assert not load(bare, file).contests
    assert everything(bare) == before
    load(bare, file.replace("200", "201"))
    assert bare.eaters.count() == 3


def test_chosen_columns_statuses_and_an_eat_off(bare):
    file = (
        "Turnier;Wer;Menge;Rang;status\nPokal 1997;Ann;6,5;2nd;\nPokal 1997;Bo;6,5;1st;\n"
        "Pokal 1997;Cy;DQ;;\nPokal 1997;Di;2;3;DNF\nPokal 1997;Ed;;;\n;Total;15;;"
    )
    columns = {"contest": "turnier", "eater": "B", "amount": "Menge", "place": "Rang"}
    assert "does not say what was eaten" in refusal(bare, file, columns=columns)
    plan = load(bare, file, columns=columns, food="ribs", minutes="8")
    assert rows_of(bare, "date", "minutes", "place", "eater", "total", "status") == [
        ("1997", "8", "1", "Bo", "6.50", "finished"),
        ("1997", "8", "2", "Ann", "6.50", "finished"),
        ("1997", "8", "3", "Di", "2.00", "withdrew"),
        ("1997", "8", "", "Cy", "0.00", "disqualified"),
    ]
    assert "the amount is blank: row 6" in notes(plan)


def test_a_missing_row_never_moves_the_others_up(bare):
    file = "year,eater,Ribs,place\n2001,Ann,{},1\n2001,Bo,7,2\n2001,Cy,7,3\n2001,Di,5,3"
    assert "Row 4: Cy is placed 3rd" in refusal(bare, file.format(""))
    assert "Row 4: Cy is placed 3rd" in refusal(bare, file.format(6))
    assert "Di, 4 and not 3" in notes(load(bare, file.format(9)))


def test_contests_with_no_date_are_told_apart_by_their_seasons(bare):
    file = "season,round,food,eater,total\nOne,1,Ribs,Ann,9\nOne,1,Ribs,Bo,3\n"
    assert "as the file gives no date" in notes(load(bare, file))
    load(bare, file.replace("One", "Two").replace("9", "2"))
    assert [str(season.champions.get()) for season in bare.seasons.in_order()] == ["Ann", "Bo"]
    assert not load(bare, file).contests


def test_a_table_of_points_and_its_majors_are_found_and_other_points_refused(bare):
    rows = ["A,Ann,9,5", "A,Bo,8,2", "A,Cy,8,2", "B,Bo,9,10", "B,Ann,8,6", "B,Cy,1,{}"]
    file = "contest,eater,total,points,season\n" + "".join(f"{row},2001\n" for row in rows)
    assert "Row 7: This has 4 points, where the season’s 5-3-1 gives 2." in refusal(
        bare, file.format(4), food="Ribs"
    )
    load(bare, file.format(2), food="Ribs")
    assert bare.seasons.get().points == [5, 3, 1]
    assert rows_of(bare, "kind", "points")[3] == ("major", "10")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("2001,Ann,9,10\n2001,Ann,8,10", "Row 3: Ann is in Ribs 2001 on row 2 too"),
        ("2001,Ann,9,10\n2001,Bo,8,12", "Row 3, column minutes: Ribs 2001 has “10” here on row 2"),
        ("2001,Ann,9,2.5", "Row 2, column minutes: “2.5” is not a whole number"),
        ("2001,Ann,9*,10", "Row 2, column total: “9*” is not a total"),
        ("2001-02-30,Ann,9,10", "Row 2, column date: “2001-02-30” is not a date"),
        ("43650,Ann,9,10", "is not a date"),
        ("2001,Ann,9,10\n,Bo,8,10", "Row 3: This leaves blank what the row above"),
        (",Ann,9,10", "Row 2: Nothing here says which contest"),
        (
            "\n".join(f"2001,Guest {n},9,10" for n in range(41)),
            "has 41 eaters, and the limit is 40",
        ),
        ("04/07/2019,Ann,9,10", "could have the day or the month first"),
        ("13/07/2019,Ann,9,10\n07/13/2019,Bo,9,10", "on row 2, and the month in “07/13/2019”"),
    ],
    ids=lambda value: value[:20],
)
def test_what_would_be_a_guess_is_refused_by_its_row(bare, rows, message):
    assert message in refusal(bare, f"date,eater,total,minutes\n{rows}", food="Ribs")


@pytest.mark.parametrize(
    ("texts", "chosen", "expected"),
    [
        (["2019-07-04 00:00:00"], "", "2019-07-04"),
        (["2019-07-04T18:30Z"], "", "2019-07-04"),
        (["20190704"], "", "2019-07-04"),
        (["Thu, July 4th, 2019"], "", "2019-07-04"),
        (["04-Jul-97"], "", "1997-07-04"),
        (["04/07/2019", "25/12/2019"], "", "2019-07-04"),
        (["04/07/19", "12/25/19"], "", "2019-04-07"),
        (["4.7.2019"], "day-first", "2019-07-04"),
        (["4.7.2019"], "month-first", "2019-04-07"),
        (["7/7/2019"], "", "2019-07-07"),
    ],
)
def test_dates_are_read_by_the_files_own_evidence(texts, chosen, expected):
    dates = Dates(dict.fromkeys(texts, 2), chosen, date(2026, 1, 1))
    dates.check_settled()
    assert dates.read(texts[0]) == Day(date.fromisoformat(expected))


def test_an_answer_cannot_overrule_a_date_that_shows_it_wrong():
    with pytest.raises(RuleError, match="not a date"):
        Dates({"25/12/2019": 2}, "month-first", date(2026, 1, 1)).read("25/12/2019")


def test_a_roster_is_never_taken_for_results(league):
    def is_results(text):
        return holds_results(league, read_sheets("file", text.encode()))

    assert not any(is_results(exported(league, what)) for what in ("roster", "foods", "events"))
    assert not is_results("name,Hot Dogs,year,best total\nAnn,C-H,2001,44")
    assert not is_results("name,hometown,score\nAnn,Leeds,44")
    assert is_results("name,Hot Dogs,year\nAnn,44,2001")
    assert is_results(exported(league))
