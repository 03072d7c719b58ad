import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from contests.engine.record import LARGEST_FILE
from tests.contests.engine.records import sealed_record
from tests.stacked import entry, event, last_turn, play, record_of, turn


@pytest.fixture
def saved(tmp_path):
    def save(record):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")
        return str(path)

    return save


def named(*names):
    record = record_of(play(turn(), turn(2), last_turn() * 2))
    for eater, name in zip(record["eaters"], names, strict=True):
        eater["name"] = name
    return record


@pytest.mark.parametrize(
    ("effect", "last"),
    [("withdraw", "2,Ada,0.00,withdrew"), ("disqualify", ",Ada,0.00,disqualified")],
)
def test_the_result_is_printed_by_place_with_each_status(saved, capsys, effect, last):
    game = play(event(), turn(), last_turn(), events={"pre": [entry(effect)]})
    call_command("replay", saved(record_of(game)))
    assert capsys.readouterr().out == f"place,eater,total,status\n1,Bo,44.50,finished\n{last}\n"


def test_an_unfinished_record_prints_totals_and_chances_by_seat(saved, capsys):
    cards = [event(), turn(), turn(), turn()]
    game = play(*cards, ratings=("C-H", "W-X", "A-B"), events={"pre": [entry("disqualify")]})
    call_command("replay", saved(record_of(game)))
    assert capsys.readouterr().out.splitlines() == [
        "eater,total,win_chance",
        "Ada,0.00,0.0000",
        "Bo,4.50,0.0001",
        "Cy,24.25,0.9999",
    ]


def test_the_odds_are_the_same_with_the_seed_as_without(saved, capsys):
    record = sealed_record()
    record["draws"] = record["draws"][:41]
    call_command("replay", saved(record))
    with_seed = capsys.readouterr().out
    del record["seed"]
    call_command("replay", saved(record))
    assert capsys.readouterr().out == with_seed


def test_a_name_is_never_printed_as_a_formula(saved, capsys):
    call_command("replay", saved(named("=1+1", "Bo")))
    assert "1,'=1+1,44.50" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("missing", "verdict"),
    [
        (None, "Verified: the seal and the shuffle"),
        ("seal", "Not verified: the shuffle follows from the seed, but"),
        ("seed", "Not verified: the record has no seed"),
    ],
)
def test_what_was_verified_is_said_apart_from_the_result(saved, capsys, missing, verdict):
    record = sealed_record()
    record.pop(missing, None)
    call_command("replay", saved(record))
    printed = capsys.readouterr()
    assert printed.err.startswith(verdict)
    assert len(printed.out.splitlines()) == 3


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (sealed_record() | {"seal": "00" * 32}, "seal does not follow"),
        ([], "not a contest record"),
        ("x" * LARGEST_FILE, "at most 5 MB"),
    ],
    ids=["broken seal", "malformed", "too large"],
)
def test_a_refused_record_prints_no_result(saved, capsys, record, cause):
    with pytest.raises(CommandError, match=f"record.json: .*{cause}"):
        call_command("replay", saved(record))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("name", "cause"), [("absent.json", "No such file"), ("", "a folder")])
def test_a_path_that_is_not_a_file_is_told_so(tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("replay", str(tmp_path / name))


def test_the_real_command_writes_utf_8_in_any_locale_and_starts_no_database(saved, tmp_path):
    data = tmp_path / "data"
    env = {"PATH": os.defpath, "PYTHONIOENCODING": "ascii", "GURGITATE_DATA_DIR": str(data)}
    main = "from gurgitate_site.command import main; main()"
    command = [sys.executable, "-c", main, "replay", saved(named("José “J”", "Bo, Jr"))]
    done = subprocess.run(command, env=env, capture_output=True, check=True, timeout=60)
    assert done.stdout.decode().split("\n")[1:] == [
        "1,José “J”,44.50,finished",
        '2,"Bo, Jr",44.49,finished',
        "",
    ]
    assert not data.exists()
