import time

import pytest

from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from charts.sheets.writing import csv_text
from roster.eaters.imports.importing import run_import
from tests.benchmarks.measure import ms
from tests.benchmarks.rosters import roster_rows
from tests.roster.eaters.imports.test_importing import workbook

FORMATS = {"CSV": lambda rows: csv_text(rows).encode(), ".xlsx": lambda rows: workbook(Roster=rows)}


@pytest.mark.parametrize("size", [2000, 19_900])
@pytest.mark.parametrize("kind", FORMATS)
def test_import(transactional_db, league, report, kind, size):
    times = []
    for seed in (1, 2):
        data = FORMATS[kind](roster_rows(league, size, seed))
        start = time.perf_counter()
        run_import(league, read_sheets("roster", data), None, approve=lambda _: True)
        times.append(ms(time.perf_counter() - start))
    report(f"Import {size:,} eaters by 17 foods from {kind}", "{} new, {} changed".format(*times))


@pytest.mark.parametrize("kind", FORMATS)
def test_refusal(league, report, kind):
    data = FORMATS[kind](roster_rows(league, 60_100))
    start = time.perf_counter()
    with pytest.raises(RuleError, match="60,000 rows"):
        read_sheets("roster", data)
    report(f"Refuse 60,100 rows of {kind}", ms(time.perf_counter() - start))
