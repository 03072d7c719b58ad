"""Four contests, and three stables of three: Ada’s, Max’s, and one on autopilot."""

import pytest

from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from tests import cast


@pytest.fixture
def season(league, ada, max_):
    rules = Draft(eaters_each=3, starts_each=2, trade_deadline=3, has_condition=True)
    season = cast.season(league, ["Hot Dogs"] * 4, draft=rules)
    for name, manager in ("Ada’s", ada), ("Max’s", max_), ("Robots", None):
        managers.name_stable(season, name, manager)
    draft.finish(season)
    return league.seasons.get()


@pytest.fixture
def adas(season):
    return season.stables.get(name="Ada’s")


@pytest.fixture
def maxs(season):
    return season.stables.get(name="Max’s")


@pytest.fixture
def robots(season):
    return season.stables.get(name="Robots")
