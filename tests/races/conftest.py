import random

import pytest
from django.core.management import call_command
from django.test import override_settings

from contests.engine import shuffle
from contests.luck import LUCK
from tests.races import database
from tests.races.scenes import make_scenes


@pytest.fixture(scope="package")
def _scenes(django_db_setup, django_db_blocker):
    """Made once, since each test can fill the tables again from the copies."""
    LUCK.seed(__name__)
    seeds = random.Random(__name__)
    with (
        django_db_blocker.unblock(),
        override_settings(RESET_BY_MAIL=True),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(shuffle, "new_seed", lambda: seeds.randbytes(shuffle.SEED_BYTES))
        try:
            scenes = make_scenes()
        finally:
            database.stop_journal()
            call_command("flush", interactive=False, verbosity=0, reset_sequences=False)
    yield scenes
    with django_db_blocker.unblock():
        database.drop_copies()


@pytest.fixture
def scenes(_scenes, transactional_db, settings):
    settings.RESET_BY_MAIL = True
    database.start_journal()
    yield _scenes
    database.stop_journal()


@pytest.fixture
def busy(scenes):
    return scenes["busy"].enter()
