import pytest

from tests.rig.browser import chromium


@pytest.fixture(scope="package")
def browser():
    """Every module here needs it, so they share one."""
    with chromium() as launched:
        yield launched
