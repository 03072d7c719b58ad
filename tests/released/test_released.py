import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.released.league import exports_of, in_site
from tests.rig.server import gurgitate

DUMPS = sorted(Path(__file__).parent.glob("*.dump"))
PLAY_ON = """
from contests.models import Contest
from contests.seasons.models import Season
from tests import cast
cast.simulate(Season.objects.get())
print(Contest.objects.finished().count())
"""


def test_a_release_has_left_its_backup():
    assert DUMPS


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_backup_opens_with_the_same_exports_and_plays_on(dump, data_folder):
    site = {"GURGITATE_DATA_DIR": data_folder}
    restored = gurgitate("restore", dump, **site)
    assert restored.returncode == 0, restored.stderr
    with ZipFile(dump.with_suffix(".zip")) as expected:
        assert exports_of(**site) == json.loads(expected.read("exports.json"))
    assert in_site(PLAY_ON, **site) == "4"
