"""Each command as a user runs it, start-up included, at a usual size and at ten times that."""

import json
import random

from charts.sheets.writing import csv_text
from contests.exports import record
from roster.leagues.founding import found_league
from tests.benchmarks.large import grow
from tests.benchmarks.measure import timed
from tests.benchmarks.rosters import roster_rows
from tests.rig.server import current_database_url, gurgitate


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
    }


def test_commands_that_grow_with_a_league(transactional_db, tmp_path, data_folder, report):
    data_folder.chmod(0o711)
    usual, tenfold = (at_scale(times, tmp_path, data_folder) for times in (1, 10))
    for name in usual:
        report(name, f"{usual[name]}; {tenfold[name]} at ten times the size")


def test_commands_of_one_size(finished, tmp_path, data_folder, report):
    (file := tmp_path / "record.json").write_bytes(json.dumps(record(finished)).encode())
    report("`replay`", seconds("replay", file))
    report("`demo`, on a new database", seconds("demo", GURGITATE_DATA_DIR=data_folder))
