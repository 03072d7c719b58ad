from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.access.table import ADMITS, READABLE
from tests.benchmarks.large import grow

MOST_QUERIES = 24
# These stream a whole league, a batch or a season at a time.
GROWING = {"league-results", "league-standings"}


def counts(world, client):
    found = {}
    for door in READABLE:
        if "host" in ADMITS[door.read] and door.name not in GROWING:
            client.get(world.path(door)).getvalue()  # Fills the caches.
            with CaptureQueriesContext(connection) as queries:
                client.get(world.path(door)).getvalue()
            found[door.name] = len(queries)
    return found


def test_no_page_asks_more_queries_as_the_league_grows(world):
    client = world.client("host")
    grow(world.league, eaters=100, contests=250)
    before = counts(world, client)
    grow(world.league, eaters=300, contests=600)
    assert len(before) > 75
    assert {name: n for name, n in before.items() if n > MOST_QUERIES} == {}
    assert {name: n for name, n in counts(world, client).items() if n > before[name]} == {}
