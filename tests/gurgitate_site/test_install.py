import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from gurgitate_site.command import PACKAGES
from tests.rig.server import CHECKOUT, PATIENCE, Server


def files(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The project alone, installed as pip would from a clone: by way of a wheel."""
    target = tmp_path_factory.mktemp("installed")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", target, CHECKOUT]
    subprocess.run(install, check=True, timeout=PATIENCE)
    return target


def test_the_wheel_carries_every_package_template_and_static_file(installed):
    expected = {Path(name, path) for name in PACKAGES for path in files(CHECKOUT / name)}
    for name in ("templates", "static"):
        expected |= {Path("gurgitate_site", name, path) for path in files(CHECKOUT / name)}
    carried = {path for path in files(installed) if not path.parts[0].endswith(".dist-info")}
    assert carried == expected | {Path("bin/gurgitate")}


def test_an_installed_copy_serves_its_own_pages_and_static_files(
    installed, tmp_path, transactional_db
):
    copy = shutil.copytree(installed, tmp_path / "copy")
    (copy / "gurgitate_site/static/proof.txt").write_text("from the wheel")
    server = Server.on_test_database(command=[copy / "bin/gurgitate"], cwd=tmp_path)
    server.env["PYTHONPATH"] = str(copy)

    with server, httpx.Client(base_url=server.url, trust_env=False) as client:
        assert "Gurgitate!" in client.get("/", follow_redirects=True).raise_for_status().text
        assert client.get("/static/proof.txt").text == "from the wheel"
