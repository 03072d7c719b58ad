"""Files of past results, and short ways to import them."""

import csv
import io
import random
from datetime import date, timedelta

import pytest
from django.core.management import call_command

from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from charts.sheets.writing import csv_text
from contests.league.exports import RESULTS
from contests.league.past.headings import Reading
from contests.league.past.importing import import_results
from contests.seasons.points import USUAL_POINTS

PIER = """year,name,hotdogs_eaten,gender
2019,Ann Chovy,31.0,f
2019,Bo Logna,60.5,m
2019,Cy Pickle,44,m
2019,Dee Lish,22,f
2018,Bo Logna,58,m
2018,Cy Pickle,47,m
2018,Cy Pickle,47,m
2018,Cyrus Pickle,9,f
2010,Ann Chovy,20,
2010,Bo Logna,20,
"""


def load(league, text, name="file.csv", **reading):
    plan = import_results(league, read_sheets(name, text.encode()), Reading(**reading), None)
    league.box.refresh_from_db()
    return plan


def notes(plan):
    return " ".join(plan.notes.sentences())


def refusal(league, text, **reading):
    before = everything(league)
    with pytest.raises(RuleError) as error:
        load(league, text, **reading)
    assert everything(league) == before
    return str(error.value)


def exported(league, what="results"):
    call_command("export", league.slug, what, stdout=(out := io.StringIO()))
    return out.getvalue()


def everything(league):
    counts = [rows.count() for rows in (league.seasons, league.box.foods, league.box.changes)]
    return exported(league), exported(league, "roster"), counts


def rows_of(league, *columns):
    rows = csv.DictReader(io.StringIO(exported(league)))
    return [tuple(row[column] for column in columns) for row in rows]


def long_history(contests, foods, eaters=600, seed=1):
    """A results.csv of ten-eater contests, in seasons of eighteen, with six stables."""
    chance, rows = random.Random(seed), [RESULTS.split(",")[:13]]
    for number in range(contests):
        food, season = foods[number % len(foods)], number // 18
        pool = [(4 * season + n) % eaters for n in range(30)]
        totals = sorted(chance.sample(range(800, 7000), 10), reverse=True)
        about = [number, f"{food.name} Open", date(1900, 1, 1) + timedelta(weeks=number)]
        about += [food.name, food.chart.unit, food.chart.minutes]
        for place, eater in enumerate(chance.sample(pool, 10)):
            result = [place + 1, f"Eater Number {eater}", totals[place] / 100, "finished"]
            scored = [f"Season {season + 1}", [*USUAL_POINTS, 0, 0][place]]
            rows.append([*about, *result, *scored, f"Stable {eater % 10}" * (eater % 10 < 6)])
    return csv_text(rows)
