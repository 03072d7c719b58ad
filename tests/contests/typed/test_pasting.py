import pytest

from charts.pieces.faults import RuleError
from contests.typed.names import Names
from contests.typed.pasting import read_paste
from contests.typed.rows import Row, read_amount
from roster.models import Eater

ANN, BO, OUT, DQ = "Annika “Jaws” Chovy", "Boz Logna", "withdrew", "disqualified"
TOTALS = [Row(ANN, "45.5"), Row(BO, "40")]
SHEET = Row(BO, "18.5", minutes="6 5 7", push="1.5", adjustment="-1")

PASTES = {
    "Annika Chovy 45.5\nboz logna 40": TOTALS,
    "1. Annika Chovy - 45.5\r\n2. Boz Logna – 40 hot dogs in 3 minutes (8 pts)": TOTALS,
    "🥇 *Annika*: 45.5\n🥈 Boz ate 40!": TOTALS,
    "1st Annika 45.5, 2nd Boz 40.": TOTALS,
    "[04/01/2027, 19:02] Hana: Annika 45.5, Boz 40": TOTALS,
    "Annika,45.5\nBoz,40": TOTALS,
    "1\tAnnika\tBoston\t45.5\n2\tBoz\t\t40": TOTALS,
    "place,eater,total,status\n1,Annika,45.5,finished\n2,Boz,40,finished": TOTALS,
    "```\nwho;total\n;hot dogs\nAnnika;45.5\nBoz;40\nTotal;85.5\n```": TOTALS,
    "Name\tHot dogs\nAnnika\t45.5\nBoz\t40": TOTALS,
    "Annika;45,5\nBoz 22 ½": [Row(ANN, "45,5"), Row(BO, "22 ½")],
    "Annika 45.5, withdrew\nBoz DQ": [Row(ANN, "45.5", OUT), Row(BO, "", DQ)],
    "Annika (DQ) 12; Boz out 3": [Row(ANN, "12", DQ), Row(BO, "3", OUT)],
    "Guest 11 30\n7 Up Sally 20\nNew Face 9": [
        *(Row("Guest 11", "30"), Row("7 Up Sally", "20"), Row("New Face", "9"))
    ],
    "Boz Logna Jr 12\nBoz Logna": [Row("Boz Logna Jr", "12"), Row(BO)],
    "Boz 6 5 7": [Row(BO, minutes="6 5 7")],
    "Boz 6, 5, 7 = 18": [Row(BO, "18", minutes="6 5 7")],
    "Boz 6 5 7 0.56": [Row(BO, minutes="6 5 7", push="0.56")],
    "Boz 6 5 7 -1": [Row(BO, minutes="6 5 7", adjustment="-1")],
    "Boz 6 5 11 withdrew": [Row(BO, "11", OUT, "6 5")],
    "Boz 6 5 7 1.5 -1 18.5": [SHEET],
    "Boz 6 5 7, push 1.5, adj -1, total 18.5": [SHEET],
    "Boz\tC-H\t6\t5\t11\t7\t18\t1.5\t-1\t18.5": [SHEET],
    "Boz\t6\t5\t7\t\t2\t20": [Row(BO, "20", minutes="6 5 7", adjustment="2")],
    "NAME\t1\t2\tCUM\t3\tCUM\tPUSH\tADJ\tTOTAL\nBoz\t6\t5\t11\t7\t18\t1.5\t-1\t18.5": [SHEET],
    "name,1,2,3,total\nBoz,6,,7,DQ": [Row(BO, "", DQ, "6 _ 7")],
    "Boz -4": [Row(BO, "4")],
}


@pytest.fixture
def names(league):
    league.eaters.all().delete()
    for name in (ANN, BO, "Guest 11", "7 Up Sally", "Cy Smith", "Di Smith"):
        Eater(league=league).assign({"name": name}).save()
    return Names(league)


def test_results_are_read_as_spreadsheets_and_messages_give_them(names):
    assert {text: read_paste(text, names, 3).rows for text in PASTES} == PASTES


def test_a_line_with_no_result_is_reported_and_a_paste_with_none_is_refused(names):
    assert read_paste('"What a night!\nBoz 40', names, 3).skipped == ['"What a night!']
    with pytest.raises(RuleError, match="No result was found"):
        read_paste("See you Thursday", names, 3)


def test_part_of_a_name_is_never_guessed_between_two_eaters(league, names):
    with pytest.raises(RuleError, match="could be Cy Smith or Di Smith"):
        names.find("smith")
    assert Names(league, [league.eaters.get(name="Di Smith").pk]).find("smith") == "Di Smith"
    assert (names.find("Anika Chovy"), names.nearest("Anika Chovy")) == (None, ANN)


@pytest.mark.parametrize("text", ["22.5", "22,5", "22½", "22 1/2", "+22.500"])
def test_an_amount_is_read_as_people_write_it(text):
    assert read_amount(text) == 2250


@pytest.mark.parametrize("text", ["1,200", "2.555", "-3", "lots", "nan", "1e9", "100000"])
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(RuleError):
        read_amount(text)
