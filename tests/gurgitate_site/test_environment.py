import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest
from django.core.exceptions import ImproperlyConfigured

from gurgitate_site import environment


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("GURGITATE_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


def test_reading_the_settings_creates_nothing(folder):
    environment.database()
    environment.secret_key()
    assert not folder.exists()


def test_root_keeps_its_data_where_the_postgres_account_can_reach(monkeypatch):
    monkeypatch.delenv("GURGITATE_DATA_DIR")
    monkeypatch.setattr("os.geteuid", lambda: 0)
    assert environment.data_dir() == Path("/var/lib/gurgitate")


def test_racing_first_uses_agree_on_one_private_secret_key(folder):
    together = Barrier(8)

    def first_use(_):
        key = environment.secret_key()
        together.wait()
        return str(key)

    with ThreadPoolExecutor(8) as threads:
        (key,) = set(threads.map(first_use, range(8)))
    (kept,) = folder.iterdir()
    assert len(key) >= 50
    assert kept.read_text() == key
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_a_given_secret_key_is_used_and_not_stored(folder, monkeypatch):
    monkeypatch.setenv("GURGITATE_SECRET_KEY", "mustard")
    assert environment.secret_key() == "mustard"
    assert not folder.exists()


def test_database_url_replaces_the_private_cluster(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://ann:p%40ss@db.example:6543/eat?sslmode=require")
    database = environment.database()
    address = [database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert address == ["ann", "p@ss", "db.example", 6543, "eat"]
    assert database["OPTIONS"]["sslmode"] == "require"
    assert "CLUSTER" not in database


@pytest.mark.parametrize(
    "url",
    [
        "mysql://ann:hunter2@db/eat",
        "postgres://ann:hunter2@db:x/eat",
        "postgres://db/",
        "postgres://ann:12/hunter2@db/eat",
        "postgres://ann:x@y/hunter2@db/eat",
        "postgres://ann:12/hunter2#x@db/eat",
        "postgres://ann:12/x?hunter2=y@db/eat",
        "postgres://db/eat?password=x&hunter2=y",
    ],
)
def test_a_bad_database_url_is_refused_without_showing_its_password(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="Set DATABASE_URL") as refusal:
        environment.database()
    assert "hunter2" not in str(refusal.value)


def test_an_option_may_hold_an_at_sign(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db:5432/eat?user=ann@db")
    assert environment.database()["OPTIONS"]["user"] == "ann@db"


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://Eat.Example.org/", "https://eat.example.org", "eat.example.org"),
        ("https://eat.example.org:443", "https://eat.example.org", "eat.example.org"),
        ("http://eat.example.org:8080", "http://eat.example.org:8080", "eat.example.org"),
        ("http://[2001:db8::1]:80", "http://[2001:db8::1]", "[2001:db8::1]"),
    ],
)
def test_the_public_url_gives_an_origin_and_an_allowed_host(monkeypatch, given, origin, host):
    monkeypatch.setenv("GURGITATE_URL", given)
    assert environment.public_url() == origin
    assert environment.allowed_hosts() == ["localhost", "127.0.0.1", "[::1]", host]


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/eat"])
def test_a_public_url_must_be_a_whole_address_with_no_path(monkeypatch, url):
    monkeypatch.setenv("GURGITATE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="Set GURGITATE_URL"):
        environment.public_url()


def test_listening_everywhere_allows_this_machines_names_and_no_others(monkeypatch):
    monkeypatch.setenv(environment.LISTENING_ON, "0.0.0.0")
    hosts = environment.allowed_hosts()
    assert {socket.gethostname(), *map(environment.url_host, environment.own_addresses())} < {
        *hosts
    }
    assert "*" not in hosts
