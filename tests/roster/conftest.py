import pytest

from roster.accounts.owner import make_owner
from tests import cast


@pytest.fixture
def owner(db):
    olive = cast.account("Olive")
    make_owner(olive)
    return cast.signed_in(olive)
