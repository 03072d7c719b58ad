import pytest

from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from charts.starter.box import FOODS
from roster.eaters.rating.columns import Choices, Columns
from roster.eaters.rating.results import read_results


def read(text, **choices):
    columns = Columns(read_sheets("results.csv", text.encode()), choices.get("eater", ""))
    return read_results(columns, FOODS[0].chart, Choices(**choices))


@pytest.mark.parametrize(
    "text",
    [
        "year,name,hotdogs_eaten,gender\n2020,Ann,30.5,f",
        "Summer fair,2020\n\nTOTAL;Competitor\n30,5;Ann",
        "Place\tEater name\tHot Dogs\n1\tAnn\t30 1/2",
        "who,how many\nAnn,30½",
        "Ann\t30.5",
        "Champions,2020\nYear,Men’s winner[a],number_eaten\n2020,Ann[3][note 1],30.5[4]",
    ],
)
def test_plain_columns_are_found_without_being_named(text):
    assert read(text).totals == {"Ann": [3050]}


def test_a_result_marked_winner_is_not_a_header():
    assert read("Ann,30,winner", eater="A", amount="B").totals == {"Ann": [3000]}


def test_a_column_is_chosen_by_heading_or_letter():
    text = "who,total,total\nAnn,1,2"
    assert read(text, eater="WHO", amount="c").totals == {"Ann": [200]}
    assert read(text, eater="A", amount="total (B)").totals == {"Ann": [100]}


@pytest.mark.parametrize(
    ("text", "choices", "total"),
    [
        ("name,total\nAnn,36", {"minutes": "12"}, 3000),
        ("name,total\nAnn,10", {"minutes": "2:30"}, 4000),
        ("name,total,clock\nAnn,36,12 min", {"minutes": "clock"}, 3000),
        ("name,total,minutes\nAnn,36,12", {}, 3000),
        ("name,total,minutes\nAnn,10,0:02:30", {}, 4000),
        ("name,total,minutes\nAnn,10,02:30:00", {}, 4000),
        ("name,total,minutes\nAnn,10,10:00:00", {}, 1000),
        ("name,total,minutes\nAnn,36,12", {"minutes": "10"}, 3600),
    ],
)
def test_totals_are_scaled_to_the_length_of_the_foods_contest(text, choices, total):
    assert read(text, **choices).totals == {"Ann": [total]}


@pytest.mark.parametrize(
    ("row", "note"),
    [
        ("Year,Name,Total,Food,Status", "a repeat of the header: row 3."),
        ("2020,Ann,30,hot dog,", "a repeat of another row: row 3 (Ann, as in row 2)."),
        ("2021,Ann", "the amount is blank: row 3 (Ann)."),
        ("2021,Ann,DQ", "the amount is not a number: row 3 (Ann, “DQ”)."),
        ("2021,,12", "it has no name: row 3 (12)."),
        (",Total,30", "it sums up other rows: row 3 (Total)."),
        ("2021,Ann,200,Gyoza", "it is for another food: row 3 (Gyoza)."),
        ("2021,Ann,4,Hot Dogs,withdrew", "the eater did not finish: row 3 (Ann)."),
    ],
)
def test_a_row_is_never_left_out_in_silence(row, note):
    results = read(f"year,name,total,food,status\n2020,Ann,30,hot dog,\n{row}")
    assert results.totals == {"Ann": [3000]}
    assert list(results.notes.sentences()) == [f"Left out, as {note}"]


@pytest.mark.parametrize(
    ("text", "totals", "note"),
    [
        ("name,total\nAnn,30\nAnn,30", [3000, 3000], "Counted, though it repeats another row"),
        ("name,total,minutes\nAnn,30,", [3000], "Taken as 10 minutes, as the length is blank"),
        ("name,total\nAnn,12.125", [1212.5], "Read with a decimal point, not as thousands"),
        (
            "name;total\nAnn;22,5\nAnn;18,375",
            [2250, 1837.5],
            "Read with a decimal comma, not as thousands",
        ),
        (
            "name;total\nAnn;0,375\nAnn;1,125",
            [37.5, 112.5],
            "Read with a decimal comma, not as thousands",
        ),
        ("who,round 1\nAnn,30", [3000], "Taken as the header"),
        ("name,total\nAnn[3],30", [3000], "Read without its footnote mark"),
    ],
)
def test_a_doubtful_row_that_counts_is_pointed_out(text, totals, note):
    results = read(text)
    assert results.totals == {"Ann": totals}
    assert note in results.notes.cases


def test_a_first_row_with_no_result_is_not_taken_for_a_header():
    notes = read("Ann,DQ\nBo,49").notes
    assert list(notes.sentences()) == [
        "Left out, as the amount is not a number: row 1 (Ann, “DQ”)."
    ]


@pytest.mark.parametrize("blank", ["", "ditto", "〃"])
def test_a_blank_name_is_the_one_above_only_when_asked(blank):
    text = f"year,name,total\n2015,Ann,40\n2016,{blank},50\n,Total,90\n,,45"
    unasked = read(text)
    assert (unasked.totals, unasked.has_blank_names) == ({"Ann": [4000]}, True)
    assert read(text, same_as_above=True).totals == {"Ann": [4000, 5000]}


@pytest.mark.parametrize(
    ("text", "choices", "reason"),
    [
        ("name;total\nAnn;1,234", {}, "Row 2, column total: “1,234” could be 1234 or 1.234"),
        ("name;total\nAnn;1,234\nBo;2,5\nCy;2.5", {}, "“1,234” could be 1234 or 1.234"),
        ("name;total\nAnn;1.234\nBo;2,5", {}, "“1.234” could be 1234 or 1.234"),
        ("name,total,minutes\nAnn,3,2:00:00", {}, "“2:00:00” could be 2 or 120 minutes"),
        ("Ann, 62*\nBo, 49", {}, "Row 1, column B: “62*” is not a total"),
        ("Ann, c. 62\nBo, 49", {}, "Row 1, column B: “c. 62” is not a total"),
        ("name,total\nAnn,45*", {}, "Row 2, column total: “45*” is not a total"),
        ("name,total\nAnn,-3", {}, "Row 2, column total: “-3” is not a total"),
        ("name,total\nAnn,100000", {}, "Row 2, column total: “100000” is past the limit"),
        ("name,total\nAnn,30,5", {}, "Row 2: “5” is under no heading"),
        (f"name,total\n{'n' * 61},3", {}, "Row 2, column name: This has 61 characters"),
        ("name,total,minutes\nAnn,3,0", {}, "Row 2, column minutes: “0” is not a contest length"),
        ("name,total\nAnn,3", {"minutes": "-2"}, "“-2” is not a contest length"),
        ("name,total,score\nAnn,3,4", {}, "in row 1: “total”, “score”"),
        ("name,total,total\nAnn,3,4", {"amount": "total"}, "“total (B)”, “total (C)”"),
        ("name,year,age\nAnn,2020,30", {}, "No heading plainly stands for the amounts"),
        ("name,year\nAnn,2020", {}, "No heading plainly stands for the amounts"),
        ("name,total\nAnn,3", {"amount": "dogs"}, "There is no column “dogs”"),
        ("name,total\nAnn,3", {"amount": "name"}, "already in use"),
        ("name,total\nAnn,DQ", {}, "No row has a name"),
        ("name,total", {}, "No row has a name"),
        ("Ann 30\nBo 20", {}, "Results need two columns"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_place(text, choices, reason):
    with pytest.raises(RuleError) as refusal:
        read(text, **choices)
    assert reason in str(refusal.value)
