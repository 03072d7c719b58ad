import pytest

from roster.leagues.founding import fill_with_charts, found_league


@pytest.fixture
def bare(hana):
    """A league with the starter's charts and no eaters."""
    return found_league("Real History", hana, fill=fill_with_charts)
