import csv
import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.released.league import exports_of, in_site
from tests.released.make import new_files
from tests.rig.server import gurgitate

DUMPS = sorted(Path(__file__).parent.glob("*.dump"))


def with_empty_ages(exports):
    """A roster has gained a last column, which is empty until a league uses ages."""
    for url in [url for url in exports if url.endswith("/roster.csv")]:
        header, *rows = exports[url].splitlines()
        exports[url] = f"{header},age\r\n" + "".join(f"{row},\r\n" for row in rows)
    return exports


def without_new_result_columns(exports):
    """A file of results has gained columns at its end, from `source` on."""
    for url in [url for url in exports if url.endswith("/results.csv")]:
        header, *rows = csv.reader(io.StringIO(exports[url], newline=""))
        width, text = header.index("source"), io.StringIO()
        csv.writer(text).writerows(row[:width] for row in (header, *rows))
        exports[url] = text.getvalue()
    return exports


def test_each_release_has_left_its_backup():
    assert {"0.1.0", "0.2.0"} <= {dump.stem for dump in DUMPS}


@pytest.mark.parametrize("suffix", [".dump", ".zip"])
def test_a_release_s_files_are_never_made_again(tmp_path, suffix):
    new_files(tmp_path)[0].with_suffix(suffix).touch()
    with pytest.raises(SystemExit, match="already exists"):
        new_files(tmp_path)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_backup_opens_with_the_same_exports_and_plays_on(dump, data_folder):
    site = {"GURGITATE_DATA_DIR": data_folder}
    restored = gurgitate("restore", dump, **site)
    assert restored.returncode == 0, restored.stderr
    with ZipFile(dump.with_suffix(".zip")) as expected:
        released, now = json.loads(expected.read("exports.json")), exports_of(**site)
    if dump.stem == "0.1.0":
        released, now = with_empty_ages(released), without_new_result_columns(now)
        now = {name: text for name, text in now.items() if name in released or "." in name}
    assert now == released
    check = f"from_{dump.stem.replace('.', '_')}"
    in_site(f"from tests.released import playing_on; playing_on.{check}()", **site)
