import pytest

from charts.pieces.card import Mod
from charts.pieces.faults import RuleError
from charts.pieces.rating import RATINGS, Rating

MODS = ["MAX", "MIN", *(f"{sign}{steps}" for sign in "+-" for steps in range(1, 24))]


def column(rating, mod, **rules):
    return Rating.parse(rating).column(Mod.parse(mod), **rules).name


def reach(rating, **rules):
    return "".join(sorted({column(rating, mod, **rules) for mod in MODS}))


def test_plus_four_on_c_to_h_reads_column_d():
    assert column("C-H", "+4") == "D"


def test_minus_counts_down_from_the_best_grade():
    assert column("C-H", "-2") == "E"


def test_max_is_the_best_grade_and_min_the_worst():
    assert (column("C-H", "MAX"), column("C-H", "MIN")) == ("C", "H")
    assert (column("A-X", "MAX"), column("A-X", "MIN")) == ("A", "X")


def test_no_mod_leaves_the_range():
    assert reach("C-H") == "CDEFGH"
    assert (column("C-H", "+9"), column("C-H", "-9")) == ("C", "H")


@pytest.mark.parametrize(
    ("mod", "expected"),
    [("+1", "S"), ("+4", "R"), ("-1", "U"), ("-4", "V"), ("MAX", "R"), ("MIN", "V")],
)
def test_a_single_grade_moves_two_columns_at_most(mod, expected):
    assert column("T", mod) == expected


def test_the_house_rule_keeps_t_between_s_and_v_as_the_book_s_example_does():
    assert reach("T", single_grade_up=1) == "SUV"
    assert reach("C-H", single_grade_up=1) == "CDEFGH"


def test_a_single_grade_stays_on_the_chart():
    assert (reach("A"), reach("W")) == ("ABC", "UVX")


def test_a_range_of_one_grade_is_a_single_grade():
    assert str(Rating.parse("T-T")) == "T"
    assert reach("T-T") == "RSUV"


@pytest.mark.parametrize("text", ["c-h", " C – H ", "C to H"])
def test_a_rating_is_read_as_people_type_it(text):
    assert str(Rating.parse(text)) == "C-H"


def test_all_300_ratings_read_back():
    assert len(set(RATINGS)) == 300
    assert tuple(Rating.parse(str(rating)) for rating in RATINGS) == RATINGS


@pytest.mark.parametrize(
    ("text", "cause"),
    [("H-C", "backwards"), ("C-Y", "A to X"), ("", "not a rating"), ("CH", "not a rating")],
)
def test_a_bad_rating_is_told_why(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rating.parse(text)
