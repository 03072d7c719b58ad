from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from contests.seasons.stables import draft
from contests.seasons.stables.models import Draft
from contests.seasons.stables.signals import on_the_clock
from tests import cast


class Wall:
    """The time, which stands still until a test moves it.

    It is long past, so that rows which Postgres stamps are later, at whatever hour the tests run.
    """

    def __init__(self):
        self.now = datetime(2026, 1, 5, 12, tzinfo=UTC)

    def wait(self, **length):
        self.now += timedelta(**length)


@pytest.fixture
def wall(monkeypatch):
    wall = Wall()
    monkeypatch.setattr(timezone, "now", lambda: wall.now)
    return wall


@pytest.fixture
def make_season(wall, league, ada, max_):
    def make(clock=timedelta(minutes=5), **options):
        rules = Draft(eaters_each=2, starts_each=2, clock=clock, trade_deadline=2)
        options = {"field_size": 4, "for_everyone": True} | options
        return cast.season(league, ["Hot Dogs"] * 2, None, draft=rules, **options)

    return make


@pytest.fixture
def season(make_season):
    """Hana, Ada and Max have stables, and one seat is free."""
    return make_season()


@pytest.fixture
def under_way(season):
    draft.start(season)
    return season


@pytest.fixture
def calls():
    """What `on_the_clock` has reported."""
    heard = []

    def hear(stable, deadline, turn, **_):
        heard.append((stable, deadline, turn))

    on_the_clock.connect(hear)
    yield heard
    on_the_clock.disconnect(hear)
