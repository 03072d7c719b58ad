"""A fixed cast: Hana hosts, Ada is an admin, Max is a member, and Otto hosts another league."""

import random

import pytest
from django.test import Client

from contests.engine import shuffle
from contests.luck import LUCK
from roster.leagues.founding import found_league
from roster.models import Role
from tests import cast

pytest_plugins = [
    "tests.rig.workers",
    "tests.rig.server",
    "tests.rig.database",
    "tests.rig.browser",
]


@pytest.fixture(autouse=True)
def _seeded(request, monkeypatch):
    """Each test gets the same fields and shuffles every time, so that a failure can be repeated."""
    LUCK.seed(request.node.nodeid)
    seeds = random.Random(request.node.nodeid)
    monkeypatch.setattr(shuffle, "new_seed", lambda: seeds.randbytes(shuffle.SEED_BYTES))


@pytest.fixture
def hana(db):
    return cast.account("Hana")


@pytest.fixture
def league(hana):
    return found_league("Thursday Gluttons", hana)


@pytest.fixture
def ada(league):
    return cast.member(league, "Ada", Role.ADMIN)


@pytest.fixture
def max_(league):
    return cast.member(league, "Max", Role.MEMBER)


@pytest.fixture
def otto(db):
    return cast.account("Otto")


@pytest.fixture
def other_league(otto):
    return found_league("Otto’s Own", otto)


@pytest.fixture
def host(hana, league):
    return cast.signed_in(hana)


@pytest.fixture
def admin(ada):
    return cast.signed_in(ada)


@pytest.fixture
def member(max_):
    return cast.signed_in(max_)


@pytest.fixture
def outsider(otto, other_league):
    return cast.signed_in(otto)


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture
def watcher(league):
    client = Client()
    client.get(league.get_absolute_url(), {"watch": league.watch_token})
    return client


@pytest.fixture
def contest(league):
    """Ten eaters and ten minutes of hot dogs, locked."""
    return cast.locked(league)


@pytest.fixture
def finished(contest):
    return cast.step(contest, "end")
