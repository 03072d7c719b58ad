import pytest

from tests import cast
from tests.contests.seasons.picks.picking import lock


@pytest.fixture
def season(league):
    """Ten seats among sixteen eaters, so any two fields share an eater."""
    return cast.season(league, ["Hot Dogs"] * 2)


@pytest.fixture
def first(season):
    return lock(season, 0)


@pytest.fixture
def second(season):
    return lock(season, 1)
