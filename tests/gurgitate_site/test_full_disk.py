import os
import subprocess
from contextlib import suppress

import pytest
from django.db import connection

from tests import cast
from tests.gurgitate_site.commands import refusal, succeeds
from tests.gurgitate_site.probe.calling import browser_at, get, submit
from tests.rig.server import Server, wait_for

REFUSE_WRITES = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON contests_draw EXECUTE FUNCTION no_room()
"""


@pytest.fixture
def small_disk(data_folder):
    mount = ["mount", "-t", "tmpfs", "-o", "size=120m,mode=755", "tmpfs", data_folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("This account may not mount a small filesystem.")
    yield data_folder
    subprocess.run(["umount", "--lazy", data_folder], check=True)


def fill(folder):
    with suppress(OSError), (folder / "filler").open("ab", buffering=0) as file:
        while True:
            file.write(os.urandom(1 << 16))


def test_a_full_disk_is_named_everywhere_and_the_site_returns_with_room(small_disk, dump):
    site = {"GURGITATE_DATA_DIR": small_disk / "site", "GURGITATE_AUTOMATIC_BACKUPS": "off"}
    succeeds("restore", dump, **site)
    with Server(env=site) as server, browser_at(server) as browser:
        browser.get("/sign-in/")
        fill(small_disk)
        health = get(server, "/healthz")
        assert (health.status_code, "disk is full" in health.text) == (503, True)
        page = submit(browser, "/sign-in/", username="Hana", password="a wrong one")
        assert (page.status_code, "disk is full" in page.text) == (503, True)
        (small_disk / "filler").unlink()
        wait_for(lambda: get(server, "/healthz").is_success, "the site to return")
    assert "disk is full" in server.output
    assert "Traceback" not in server.output
    fill(small_disk)
    assert "is full" in refusal("--port", 0, **site)


def test_a_write_that_finds_no_room_says_so_and_reading_goes_on(contest, hana):
    host = cast.signed_in(hana)
    host.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute(REFUSE_WRITES)
    page = host.post(f"{contest.get_absolute_url()}advance/", {"step": "card", "seen": 0})
    assert (page.status_code, "disk is full" in page.text) == (503, True)
    assert host.get(contest.get_absolute_url()).status_code == 200


def test_a_read_only_database_is_not_healthy(stranger):
    assert stranger.get("/healthz").text == "ok\n"
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL transaction_read_only = on")
    health = stranger.get("/healthz")
    assert (health.status_code, "read-only" in health.text) == (503, True)
