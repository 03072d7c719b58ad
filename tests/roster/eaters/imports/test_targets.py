"""One chart's Import link takes that chart alone."""

import pytest

from tests import cast
from tests.roster.eaters.imports.test_importing import (
    apply,
    european_csv,
    load,
    paper_chart,
    refusal,
    upload,
    workbook,
)

PUSH = "from,to,result\n1,100,TOP"


@pytest.mark.parametrize(
    ("into", "data", "holds"),
    [
        ("Ribs", PUSH, "a push chart"),
        ("Bites", "from,to,text,effect\n1,100,Calm,none", "an event chart"),
        ("Mid-contest", PUSH, "a push chart"),
        ("mid", "name\nAl", "a roster"),
        ("Brand new", "name\nAl", "a roster"),
        ("Bites", "chart,from,to,result\nHandfuls,1,100,TOP", "“Handfuls”"),
        ("mid", "chart,from,to,text,effect\npre,1,100,Calm,none\nmid,1,100,Calm,none", "“pre”"),
        ("Ribs", workbook(Ribs=paper_chart(), Gyoza=paper_chart()), "2 sheets"),
    ],
    ids=range(8),
)
def test_another_kind_or_name_is_refused(league, into, data, holds):
    said = refusal(league, data, into=into)
    assert said == f"This import is for “{into}” alone, and the file holds {holds}."


def test_the_chart_itself_is_taken_with_or_without_its_name(league):
    for into, data in (
        ("bites", PUSH),
        ("mid", "chart,from,to,text,effect\nMid-contest,1,100,Hm,none"),
    ):
        outcome = load(league, data, into=into)
        assert (outcome.summary(), "".join(outcome.notes.sentences())) == ("1 chart changed", "")
    assert load(league, PUSH, into="Brand new").summary() == "1 chart added"


def test_a_file_named_for_another_food_is_pointed_out(league):
    outcome = load(league, european_csv(paper_chart()), name="gyoza.csv", into="Ribs")
    assert list(outcome.notes.sentences()) == [
        "Read as Ribs, though it is named for another food: Gyoza."
    ]


def test_the_link_says_which_kind_it_means_when_two_share_a_name(league, admin):
    load(league, "chart,from,to,result\nRibs,1,100,none")
    assert "the file holds a push chart" in upload(admin, league, PUSH, "?into=Ribs&kind=food").text
    before = cast.food(league, "Ribs")
    assert (
        "1 chart changed" in apply(admin, upload(admin, league, PUSH, "?into=Ribs&kind=push")).text
    )
    assert cast.food(league, "Ribs") == before
