import pytest

from tests import cast
from tests.contests.keypad.table import Keypad, at_table


@pytest.fixture
def keypad(league, host):
    """Hana keeps the score of two eaters and six minutes of cannoli, and has pressed Start."""
    keypad = Keypad(host, at_table(cast.scheduled(league, "Cannoli", size=2)))
    keypad.press("start")
    return keypad
