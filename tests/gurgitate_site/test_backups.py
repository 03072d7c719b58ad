import csv
import io
import os
import stat
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from gurgitate_site.backups import daily, files
from gurgitate_site.backups.database import BackupError, Database, tables
from gurgitate_site.backups.folder import DAILY, KEPT, BackupFolder
from gurgitate_site.backups.restoring import restore
from gurgitate_site.postgres import programs
from gurgitate_site.postgres.cluster import Cluster
from roster.accounts.owner import make_owner
from tests import cast
from tests.gurgitate_site.commands import refusal, succeeds
from tests.released.league import exports, exports_of, in_site, lived_in
from tests.rig.server import Server, current_database_url, wait_for

SLUGS = "from roster.models import League; print(*League.objects.values_list('slug', flat=True))"
OTHER_POSTGRES = os.environ.get("OTHER_POSTGRES", "")
with_a_later_postgres = pytest.mark.skipif(
    not OTHER_POSTGRES, reason="OTHER_POSTGRES names no later version's bin folder."
)


def here():
    return {"DATABASE_URL": current_database_url()}


def everything(database):
    with database.connect() as session:
        return {t: session.execute(f"TABLE {t} ORDER BY 1").fetchall() for t in tables(session)}


def test_a_restored_site_has_identical_exports(transactional_db, hana, private, tmp_path):
    lived_in(hana)
    path = tmp_path / "site.dump"
    assert "password hashes" in succeeds("backup", path, **here(), GURGITATE_DATA_DIR=tmp_path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "Restored 1 league" in succeeds("restore", path, **private)
    assert exports_of(**private) == exports()
    assert not Cluster(private["GURGITATE_DATA_DIR"]).new_marker.exists()


def test_a_backup_made_during_play_is_one_moment(database, contest, spare, tmp_path):
    stop = threading.Event()

    def keep_drawing():
        with closing(connection):
            playing = contest
            while not stop.is_set():
                playing = cast.locked(contest.league) if playing.is_over else cast.step(playing)

    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(keep_drawing)
        try:
            wait_for(contest.draws.exists, "the first card")
            files.write(database, tmp_path / "live.dump")
        finally:
            stop.set()
        drawing.result()
    restore(spare, tmp_path / "live.dump", replace=False)
    with spare.connect() as session:
        counted = session.execute("SELECT sum(draw_count) FROM contests_contest").fetchone()[0]
        drawn = session.execute("TABLE contests_draw ORDER BY id").fetchall()
    played = everything(database)["contests_draw"]
    assert 0 < counted == len(drawn) < len(played)
    assert drawn == played[:counted]


def test_a_backup_never_lands_on_a_file_by_surprise(database, tmp_path):
    (folder := tmp_path / "kept").mkdir()
    (path := folder / "notes.txt").write_text("mine")
    site = here() | {"GURGITATE_DATA_DIR": tmp_path}
    assert "already exists" in refusal("backup", path, **site)
    assert "No such file" in refusal("backup", folder / "absent" / "site.dump", **site)
    with pytest.raises(BackupError, match="does not exist"):
        files.write(replace(database, address=f"{database.address} dbname=absent"), path)
    assert [each.read_text() for each in folder.iterdir()] == ["mine"]
    succeeds("backup", path, "--replace", **site)
    files.check(path)


def test_the_password_is_on_no_command_line(database, tmp_path, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "PASSWORD", "relish")
    with_password, calls, run = Database.current(), [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda c, **k: calls.append((c, k)) or run(c, **k))
    files.write(with_password, tmp_path / "site.dump")
    [(command, options)] = calls
    assert "relish" not in str(command)
    assert options["env"]["PGPASSWORD"] == "relish"


def test_data_is_replaced_only_when_asked_and_is_kept(dump, database, spare, backup_folder):
    restore(spare, dump, replace=False)
    with spare.connect() as session:
        session.execute("UPDATE roster_league SET name = 'Renamed'; CREATE TABLE later (id int)")
    before = everything(spare)
    with pytest.raises(BackupError, match="already has data"):
        restore(spare, dump, replace=False)
    assert everything(spare) == before
    kept = restore(spare, dump, replace=True)
    assert everything(spare) == everything(database)
    restore(spare, kept, replace=True)
    assert everything(spare) == before


def test_a_first_start_is_not_data_but_an_import_is(dump, private, tmp_path):
    with Server(env=private):
        assert "Stop it first" in refusal("restore", dump, "--replace", **private)
    assert in_site(SLUGS, **private) == "demo"
    succeeds("backup", first_start := tmp_path / "first.dump", **private)
    succeeds("restore", first_start, **private)
    header, eater, *_ = csv.reader(io.StringIO(succeeds("export", "demo", "roster", **private)))
    with (roster := tmp_path / "roster.csv").open("w") as file:
        csv.writer(file).writerows([header, ["Newcomer", *eater[1:]]])
    succeeds("import", "demo", roster, **private)
    assert "--replace" in refusal("restore", dump, **private)


def test_a_bad_file_changes_nothing(dump, database, spare, tmp_path):
    restore(spare, dump, replace=False)
    whole, before = dump.read_bytes(), everything(spare)
    bad = [
        ("cut short", b""),
        ("cut short", whole[: len(whole) // 2]),
        ("not made by", b"name,hometown\n"),
        ("damaged", whole.replace(b"hometown", b"hometowm", 1)),
    ]
    for change, complaint in [
        ("INSERT INTO django_migrations VALUES (999, 'roster', '9999_later', now())", "newer"),
        ("DELETE FROM django_migrations WHERE app = 'roster'", "not hold a Gurgitate"),
    ]:
        with database.connect() as session:
            rows = session.execute("TABLE django_migrations").fetchall()
            session.execute(change)
            files.write(database, dump)
            session.execute("DELETE FROM django_migrations")
            session.cursor().executemany("INSERT INTO django_migrations VALUES (%s,%s,%s,%s)", rows)
        bad.append((complaint, dump.read_bytes()))
    for complaint, data in bad:
        dump.write_bytes(data)
        with pytest.raises(BackupError, match=complaint):
            restore(spare, dump, replace=True)
    assert everything(spare) == before


def test_a_restore_that_fails_half_way_changes_nothing(dump, spare, backup_folder):
    restore(spare, dump, replace=False)
    with spare.connect() as session:
        session.execute("DROP TABLE roster_site; CREATE VIEW roster_site AS SELECT 1")
    before = everything(spare)
    with pytest.raises(BackupError, match="already exists"):
        restore(spare, dump, replace=True)
    assert everything(spare) == before


def test_an_older_backup_is_migrated_and_backed_up_first(dump, private, tmp_path):
    backup_folder = BackupFolder(Cluster(private["GURGITATE_DATA_DIR"]).backups)
    succeeds("restore", dump, **private)
    assert not backup_folder.of_kind("before-migration")
    succeeds("migrate", "sessions", "zero", **private)
    succeeds("backup", older := tmp_path / "older.dump", **private)
    assert b"django_session" not in older.read_bytes()
    succeeds("restore", older, "--replace", **private)
    succeeds("migrate", "--check", **private)
    had_sessions = [
        b"django_session" in p.read_bytes() for p in backup_folder.of_kind("before-migration")
    ]
    assert had_sessions == [False, True]


def test_racing_processes_make_one_daily_backup_and_keep_the_last_few(database, backup_folder):
    backup_folder.path.mkdir()
    for day in range(1, 10):
        (old := backup_folder.path / f"daily-2020-01-0{day}T000000Z.dump").touch()
        os.utime(old, (0, time.time() - (11 - day) * 86_400))
    (abandoned := backup_folder.path / f"{files.DRAFT}x").touch()
    made = []

    class Counting(BackupFolder):
        def add(self, *arguments):
            made.append(super().add(*arguments))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(daily.back_up_if_due, [Counting(backup_folder.path)] * 4, [database] * 4))
    kept = backup_folder.of_kind(DAILY)
    assert (made, kept[1], len(kept)) == (kept[:1], old, KEPT[DAILY])
    assert not abandoned.exists()


def test_the_clock_backs_up_a_site_with_accounts_and_its_owner_is_told(
    transactional_db, backup_folder
):
    threads = set(threading.enumerate())
    daily.tick()
    assert (set(threading.enumerate()) - threads, backup_folder.path.exists()) == (set(), False)
    make_owner(olive := cast.account("Olive"))
    assert "None has been made" in cast.signed_in(olive).get("/site/").text
    daily.tick()
    [path] = wait_for(lambda: backup_folder.of_kind(DAILY), "the daily backup")
    files.check(path)
    page = cast.signed_in(olive).get("/site/").text
    assert (path.name in page, "overdue" in page) == (True, False)
    os.utime(path, (0, 0))
    assert "overdue" in cast.signed_in(olive).get("/site/").text


def test_missing_programs_point_to_the_last_backup(data_folder):
    cluster = Cluster(data_folder)
    cluster.data.mkdir()
    cluster.backups.mkdir()
    (cluster.data / "PG_VERSION").write_text("99\n")
    (backup := cluster.backups / "daily-2020-01-01T000000Z.dump").touch()
    with pytest.raises(ImproperlyConfigured, match=f"mv .*postgres-99\n.*restore {backup}"):
        cluster.start()
    assert programs.find_clients(99) is None


@with_a_later_postgres
def test_a_backup_is_the_way_to_a_later_postgres(dump, data_folder, tmp_path):
    old = {"GURGITATE_DATA_DIR": data_folder}
    new = old | {"PATH": f"{OTHER_POSTGRES}:{os.environ['PATH']}"}
    data = Cluster(data_folder).data
    succeeds("restore", dump, **old)
    succeeds("backup", moving := tmp_path / "moving.dump", **new)
    was = int((data.rename(data_folder / "before") / "PG_VERSION").read_text())
    succeeds("restore", moving, **new)
    assert int((data / "PG_VERSION").read_text()) > was
    assert exports_of(**new) == exports()


@with_a_later_postgres
def test_a_later_programs_backup_is_read_by_those_programs(database, spare, tmp_path, monkeypatch):
    files.write(replace(database, clients=Path(OTHER_POSTGRES)), path := tmp_path / "site.dump")
    with pytest.raises(BackupError, match=r"made by pg_dump (\d+).* Postgres \1 or later"):
        restore(spare, path, replace=False)
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{OTHER_POSTGRES}")
    restore(spare, path, replace=False)
    assert everything(spare) == everything(database)


def test_an_empty_site_is_restored_with_programs_older_than_its_server(dump, database, spare):
    restore(replace(spare, major=99, clients=None), dump, replace=False)
    assert everything(spare) == everything(database)
