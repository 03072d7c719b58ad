import pytest

from roster.owner import crown
from tests import cast


@pytest.fixture
def owner(db):
    olive = cast.account("Olive")
    crown(olive)
    return cast.signed_in(olive)
