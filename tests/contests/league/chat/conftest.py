import pytest

from tests.contests.league.chat.chatting import wait_for_senders
from tests.contests.league.chat.stand_in import StandIn


@pytest.fixture
def stand_in(settings):
    """A service that the site's owner has allowed."""
    with StandIn() as service:
        settings.CHAT_HOSTS = [service.host]
        yield service
    wait_for_senders()
