import pytest
from django.core.management import CommandError, call_command

from tests import cast


@pytest.fixture
def rate(tmp_path, capsys):
    def run(text, *options, food="hot dogs", encoding="utf-8"):
        (path := tmp_path / "results.csv").write_bytes(text.encode(encoding))
        call_command("rate", str(path), "--food", food, *options)
        return capsys.readouterr()

    return run


def test_ratings_are_printed_best_first_without_a_database(rate):
    out, err = rate("name,total\n=Bo,24.7\nAnn,64\nAnn,65")
    assert out == "eater,rating,average,expected\nAnn,B-C,64.50,64.60\n'=Bo,M,24.70,24.71\n"
    assert err == ""


def test_notes_look_alikes_and_flags_go_to_stderr(rate):
    out, err = rate("name,total\nJosé Nacho,30\nJOSE NACHO,32\nJosh Nacho,99\nBo,DQ")
    assert [line.split(",")[0] for line in out.splitlines()[1:]] == ["Josh Nacho", "José Nacho"]
    assert "row 5 (Bo, “DQ”)" in err
    assert "Read as one name: JOSE NACHO as José Nacho" in err
    assert "look alike: Josh Nacho and José Nacho" in err
    assert "Josh Nacho averages 99.00, above the chart" in err


def test_an_assumed_encoding_is_said_and_can_be_changed(rate):
    text = "name,total\nLuděk,24.7"
    assert "read as Windows-1252. That gives “Ludìk”" in rate(text, encoding="cp1250").err
    out, err = rate(text, "--encoding", "Windows-1250", encoding="cp1250")
    assert (out.splitlines()[1], err) == ("Luděk,M,24.70,24.71", "")


def test_a_blank_name_is_named_with_the_option_that_fills_it(rate):
    text = "name,total\nAnn,40\n,50"
    assert "no name: row 3 (50).\nIf a blank name means" in rate(text).err
    assert ",45.00," in rate(text, "--same-as-above").out


def test_a_doubt_names_the_option_that_settles_it(rate):
    text = "name,first,second\nAnn,24.7,3"
    with pytest.raises(CommandError, match="--amount-column: No heading"):
        rate(text)
    assert "Ann,M," in rate(text, "--amount-column", "first").out


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--food", "Kale"], "“Kale” is not on the menu, which has Hot Dogs"),
        (["--league", "nowhere"], "“nowhere”"),
        (["--encoding", "klingon"], "“klingon” is not an encoding"),
        (["--encoding", "rot13"], "“rot13” is not an encoding"),
        (["--apply"], "--apply needs --league"),
    ],
)
def test_a_wrong_option_is_named(rate, db, options, reason):
    with pytest.raises(CommandError, match=reason):
        rate("name,total\nAnn,30", *options)


def test_a_league_is_changed_only_when_asked(rate, league):
    text = "name,total\nAnn,24.7"
    assert "Ann,M," in rate(text, "--league", league.slug).out
    assert not league.eaters.filter(name="Ann").exists()
    rate(text, "--league", league.slug, "--apply")
    assert league.eaters.get(name="Ann").ratings == {cast.food(league).key: "M"}


def test_a_leagues_house_rule_moves_the_expected_total(rate, league):
    league.single_grade_up = 1
    league.save()
    text = "name,total\nAnn,24.7"
    assert rate(text, "--league", league.slug).out != rate(text).out
