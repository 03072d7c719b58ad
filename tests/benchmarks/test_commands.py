"""Each command as a user runs it, start-up included, at a usual size and at ten times that."""

import csv
import json
import random
from contextlib import suppress
from datetime import date

import pytest

from charts.contents import contents
from charts.sheets.writing import csv_text
from contests.exports import record
from contests.seasons.stables.managers import name_stable
from contests.seasons.stables.models import Draft
from roster.leagues.founding import fill_with_charts, found_league
from roster.models import Role
from tests import cast
from tests.benchmarks.large import grow
from tests.benchmarks.measure import timed
from tests.benchmarks.rosters import roster_rows
from tests.contests.league.past.files import long_history
from tests.rig.server import current_database_url, gurgitate
from tests.roster.eaters.imports.test_importing import workbook


def seconds(*arguments, **variables):
    def run():
        ran = gurgitate(*arguments, **variables)
        assert ran.returncode == 0, ran.stderr

    return f"{timed(run):.1f} s"


def at_scale(times, folder, data_folder):
    league = grow(found_league(f"League {times}", None), 200 * times, 500 * times)
    site = {"DATABASE_URL": current_database_url(), "GURGITATE_DATA_DIR": data_folder / "site"}
    chance, eaters = random.Random(times), 200 * times
    results = [[f"Eater {n % eaters}", chance.randint(10, 60)] for n in range(5 * eaters)]
    (rated := folder / "results.csv").write_text(csv_text([["name", "eaten"], *results]))
    (roster := folder / "roster.csv").write_text(csv_text(roster_rows(league, eaters, seed=1)))
    dump, empty = folder / f"{times}.dump", data_folder / f"empty{times}"
    return {
        "`import`, 200 eaters": seconds("import", league.slug, roster, **site),
        "`export roster`, 200 eaters": seconds("export", league.slug, "roster", **site),
        "`export results`, 500 contests": seconds("export", league.slug, "results", **site),
        "`export standings`, 29 seasons": seconds("export", league.slug, "standings", **site),
        "`rate`, 1,000 results": seconds("rate", rated, "--food", "Hot Dogs", **site),
        "`backup`, 100,000 draws": seconds("backup", dump, **site),
        "`restore`, 100,000 draws": seconds("restore", dump, GURGITATE_DATA_DIR=empty),
        "`simulate`, two seasons with 200 eaters ageing and 500 contests behind them": seconds(
            "simulate", with_a_season(league).slug, "--seasons", 2, **site
        ),
    }


def with_a_season(league):
    league.eaters.update(pinned=False)
    menu = [food.name for food in contents(league.box).menu[:10]]
    season = cast.season(league, menu, draft=Draft.usual(10), name="Now")
    for name in ("Ann", "Bo"):
        name_stable(season, f"Team {name}", cast.member(league, f"{name}{league.pk}", Role.MEMBER))
    return league


def as_workbook(text):
    """With numbers and dates as a spreadsheet program stores them."""

    def stored(cell):
        for kind in (int, float, date.fromisoformat):
            with suppress(ValueError):
                return kind(cell)
        return cell or None

    return workbook(Results=[list(map(stored, row)) for row in csv.reader(text.splitlines())])


@pytest.mark.parametrize(("kind", "write"), [("csv", str.encode), ("xlsx", as_workbook)])
def test_importing_past_results(transactional_db, tmp_path, data_folder, report, kind, write):
    site = {"DATABASE_URL": current_database_url(), "GURGITATE_DATA_DIR": data_folder}
    took = []
    for contests in (500, 5000):
        league = found_league(f"Past {contests}", None, fill=fill_with_charts)
        file = tmp_path / f"results.{kind}"
        file.write_bytes(write(long_history(contests, contents(league.box).menu)))
        took.append(seconds("import", league.slug, file, **site))
        assert league.contests.count() == contests
    report(f"`import`, 5,000 past results as .{kind}", "{}; {} at ten times the size".format(*took))


def test_commands_that_grow_with_a_league(transactional_db, tmp_path, data_folder, report):
    data_folder.chmod(0o711)
    usual, tenfold = (at_scale(times, tmp_path, data_folder) for times in (1, 10))
    for name in usual:
        report(name, f"{usual[name]}; {tenfold[name]} at ten times the size")


def test_commands_of_one_size(finished, tmp_path, data_folder, report):
    (file := tmp_path / "record.json").write_bytes(json.dumps(record(finished)).encode())
    report("`replay`", seconds("replay", file))
    report("`demo`, on a new database", seconds("demo", GURGITATE_DATA_DIR=data_folder))
