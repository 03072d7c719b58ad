"""A league with years behind it: 2,000 eaters, 5,000 contests, 50,000 entries, a million draws.

One contest on each food is really played, and the rest are copies with other eaters and scaled
totals. A copy's page replays the original's cards, so its seal and stored totals do not match them.
"""

from statistics import fmean

from django.db import connection, transaction

from charts.contents import contents
from charts.sheets.reading import read_sheets
from charts.sheets.writing import csv_text
from contests.models import Contest, Draw, Entry, Odds
from contests.seasons.listeners import close_stored_seasons
from contests.seasons.models import Fixture, Season
from contests.seasons.points import USUAL_POINTS
from roster.eaters.imports.importing import run_import
from tests import cast
from tests.benchmarks.rosters import roster_rows

FIELD = 10
DRAWS_EACH = 201
"""The longest contest is copied more often than the others, until the mean passes this."""


def grow(league, eaters=2000, contests=5000):
    """Starts are uneven, as in life: the regulars have some 350 each, and most have under 20."""
    rows = roster_rows(league, eaters - 60)
    run_import(league, read_sheets("roster", csv_text(rows).encode()), None, approve=lambda _: True)
    originals = [
        cast.step(cast.locked(league, food.name, FIELD, f"{food.name} Open"), "end")
        for food in contents(league.box).menu
    ]
    while fmean(contest.draw_count for contest in originals) <= DRAWS_EACH:
        originals.append(max(originals, key=lambda contest: contest.draw_count))
    values = {
        "originals": [contest.pk for contest in originals],
        "copies": contests - league.contests.count(),
        "eaters": list(league.eaters.order_by("-pk").values_list("pk", flat=True)),
        "field": FIELD,
    }
    with transaction.atomic(), connection.cursor() as cursor:
        # Checking a million foreign keys, one by one, takes longer than all the rest.
        cursor.execute("SET LOCAL session_replication_role = replica; SELECT setseed(0)")
        for statement in _statements():
            cursor.execute(statement, values)
        cursor.execute("DROP TABLE copies, seats; SET LOCAL session_replication_role = DEFAULT")
    add_seasons(league)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")
    return league


def _statements():
    yield """
        CREATE TEMPORARY TABLE copies AS
        SELECT nextval(pg_get_serial_sequence('contests_contest', 'id')) AS id, n,
            (%(originals)s::bigint[])[1 + mod(n, cardinality(%(originals)s::bigint[]))] AS original,
            (%(copies)s + 1 - n) * interval '12 hours' AS age,
            0.7 + 0.3 * random() + 0.1 * n / %(copies)s AS scale
        FROM generate_series(1, %(copies)s) AS n
    """
    # Each seat draws on its own tenth of the roster, so nobody sits twice in one contest.
    yield """
        CREATE TEMPORARY TABLE seats AS
        SELECT nextval(pg_get_serial_sequence('contests_entry', 'id')) AS id,
            copies.id AS contest, entry.id AS original, scale,
            (%(eaters)s::bigint[])[1 + entry.seat + %(field)s * floor(
                cardinality(%(eaters)s::bigint[]) / %(field)s * random() ^ 2
            )::int] AS eater
        FROM copies JOIN contests_entry entry ON entry.contest_id = copies.original
        ORDER BY copies.id, entry.seat
    """
    yield _copy(
        Contest,
        "JOIN copies ON copies.original = old.id ORDER BY copies.id",
        id="copies.id",
        name="old.name || ' ' || n",
        date="(old.date - age)::date",
        started_at="old.started_at - age",
        ended_at="old.ended_at - age",
        seal="md5(old.seal || n) || md5(n || old.seal)",
    )
    yield _copy(
        Entry,
        "JOIN seats ON seats.original = old.id JOIN roster_eater eater ON eater.id = seats.eater "
        "ORDER BY seats.id",
        id="seats.id",
        contest_id="seats.contest",
        eater_id="eater.id",
        name="eater.name",
        hometown="eater.hometown",
        total="round(old.total * scale)",
    )
    yield _copy(
        Draw,
        "JOIN seats ON seats.original = old.entry_id ORDER BY seats.contest, old.number",
        id="nextval('contests_draw_id_seq')",
        contest_id="seats.contest",
        entry_id="seats.id",
    )
    yield _copy(
        Odds,
        "JOIN copies ON copies.original = old.contest_id",
        id="nextval('contests_odds_id_seq')",
        contest_id="copies.id",
    )


def _copy(model, source, **changed):
    """Columns that are not named keep the values of the `old` row."""
    columns = {field.column: f'old."{field.column}"' for field in model._meta.concrete_fields}
    columns |= changed
    names, values = ", ".join(f'"{name}"' for name in columns), ", ".join(columns.values())
    table = model._meta.db_table
    return f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} old {source}"


def add_seasons(league, length=17):
    """Put the copies into seasons. Every other one ends in a final."""
    loose = league.contests.finished().filter(fixture=None).values_list("pk", flat=True)
    ids = list(loose)[: len(loose) // length * length]
    rules = {"points": USUAL_POINTS, "field_size": FIELD, "final_size": 6, "starts_itself": False}
    seasons = Season.objects.bulk_create(
        Season(league=league, name=f"Year {pk}", **rules) for pk in ids[::length]
    )
    Fixture.objects.bulk_create(
        Fixture(contest_id=pk, season=seasons[n // length], is_final=n % (2 * length) == length - 1)
        for n, pk in enumerate(ids)
    )
    close_stored_seasons(plan=[])
