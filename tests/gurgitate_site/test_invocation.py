import sysconfig

import pytest

from gurgitate_site.invocation import command
from roster.accounts.owner import make_owner
from tests import cast
from tests.rig.server import CHECKOUT


@pytest.fixture
def from_clone(monkeypatch, tmp_path):
    """Another installation's command is on PATH, and this one's is not."""
    (tmp_path / "gurgitate").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GURGITATE_DATA_DIR", "/srv/my site")


def test_a_command_on_the_path_goes_by_its_name(monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))
    monkeypatch.delenv("GURGITATE_DATA_DIR")
    assert command("backup FILE") == "gurgitate backup FILE"


def test_a_clones_owner_is_given_its_script_and_its_data_folder(from_clone, hana):
    make_owner(hana)
    typed = f"GURGITATE_DATA_DIR='/srv/my site' {CHECKOUT}/scripts/run backup FILE"
    assert command("backup FILE") == typed
    assert f"{CHECKOUT}/scripts/run backup FILE" in cast.signed_in(hana).get("/site/").text


def test_other_pages_name_the_script_and_none_of_the_servers_folders(from_clone, host, contest):
    for path, typed in [("/reset/", "reset-link"), (f"/contests/{contest.pk}/fair/", "replay")]:
        page = host.get(path).text
        assert f"<code>scripts/run {typed} " in page
        assert "my site" not in page
