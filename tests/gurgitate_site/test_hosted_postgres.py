"""A database as a hosting service gives it: no superuser, and schemas that are not the site's."""

import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from gurgitate_site.backups import files
from gurgitate_site.backups.database import Database
from gurgitate_site.postgres import programs
from tests.gurgitate_site.commands import refusal, succeeds
from tests.released.league import exports, exports_of
from tests.rig.server import Server, wait_for

PASSWORD = "hunter2"
SERVICE_OBJECTS = """
    CREATE SCHEMA extensions;
    CREATE EXTENSION pg_stat_statements SCHEMA extensions;
    CREATE SCHEMA billing;
    CREATE TABLE billing.invoices (id int);
    REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    GRANT CREATE ON SCHEMA public TO tenant;
"""
POOLER = """
[databases]
* = host={HOST} port={PORT} user=tenant
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
"""


@pytest.fixture
def hosted(transactional_db, tmp_path):
    """Makes a database, runs the service's own SQL in it, and gives a site's settings for it."""
    made, place = [], connection.settings_dict

    def make(name, also="", options=""):
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {name} {options}")
        made.append(name)
        as_service(name, SERVICE_OBJECTS + also)
        url = f"postgres://tenant:{PASSWORD}@/{name}?host={place['HOST']}&port={place['PORT']}"
        return {"DATABASE_URL": url, "GURGITATE_DATA_DIR": tmp_path}

    with connection.cursor() as cursor:
        cursor.execute("CREATE ROLE tenant LOGIN")
    yield make
    with connection.cursor() as cursor:
        for name in made:
            cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
        cursor.execute("DROP ROLE tenant")


def as_service(name, sql):
    with psycopg.connect(Database.current().address, dbname=name) as session:
        session.execute(sql)


def sql_of(site, sql):
    with psycopg.connect(site["DATABASE_URL"]) as session:
        return session.execute(sql).fetchall()


def test_a_backup_moves_between_hosted_databases_whatever_their_schemas(dump, hosted, tmp_path):
    first = hosted("first")
    second = hosted("second", "CREATE SCHEMA tenant AUTHORIZATION tenant")
    succeeds("restore", dump, **first)
    sql_of(first, "UPDATE roster_user SET email = 'public.tenant.x@example.org' RETURNING id")
    succeeds("backup", moving := tmp_path / "moving.dump", **first)
    succeeds("restore", moving, **second)
    assert sql_of(second, "SELECT email FROM tenant.roster_user") == [
        ("public.tenant.x@example.org",)
    ]
    succeeds("backup", moving, "--replace", **second)
    assert "had before is in" in succeeds("restore", moving, "--replace", **first)
    assert exports_of(**first) == exports()


def test_a_backup_that_holds_the_services_own_things_is_restored_without_them(
    database, hosted, tmp_path, monkeypatch
):
    site = hosted("first")
    monkeypatch.setattr(Database, "other_schemas", lambda _: [])
    with database.connect() as session:
        session.execute("CREATE SCHEMA extensions; CREATE EXTENSION pgcrypto SCHEMA extensions")
        try:
            files.write(database, path := tmp_path / "whole.dump")
        finally:
            session.execute("DROP SCHEMA extensions CASCADE")
    assert b"pgcrypto" in path.read_bytes()
    assert "Restored 1 league" in succeeds("restore", path, **site)


def test_a_hosted_site_backs_itself_up_in_a_folder_of_its_own(dump, hosted, tmp_path):
    sites = [hosted("first"), hosted("second")]
    for count, site in enumerate(sites, 1):
        succeeds("restore", dump, **site)
        with Server(env=site):
            wait_for(lambda n=count: len([*tmp_path.glob("backups-*/daily-*")]) == n, "a backup")
    for path in tmp_path.glob("backups-*/daily-*"):
        files.check(path)
    assert len({path.parent for path in tmp_path.glob("backups-*/daily-*")}) == 2


def test_a_hosted_site_with_no_pg_dump_still_migrates_and_says_what_it_lacks(dump, hosted):
    site = hosted("first")
    succeeds("restore", dump, **site)
    succeeds("migrate", "sessions", "zero", **site)
    with Server(env=site | {"PATH": ""}) as server:
        server.wait_to_print("The daily backup failed.*Backups need pg_dump")
    assert "Migrating without a backup" in server.output
    assert "Traceback" not in server.output


def test_a_newer_releases_database_is_refused_with_the_way_back(dump, hosted, tmp_path):
    site = hosted("first") | {"GURGITATE_COMMAND": "gurgitate"}
    succeeds("restore", dump, **site)
    later = "INSERT INTO django_migrations VALUES (9999, 'roster', '9999_later', now()) RETURNING 1"
    succeeds("migrate", "sessions", "zero", **site)
    [fits] = tmp_path.glob("backups-*/before-migration-*")
    sql_of(site, later)
    succeeds("backup", fits.with_name("daily-2020-01-01T000000Z.dump"), **site)

    sentence = refusal("--port", 0, **site)
    assert sentence == refusal("demo", **site)
    assert "(roster.9999_later)" in sentence
    assert sql_of(site, "SELECT to_regclass('django_session')") == [(None,)]
    way_back = shlex.split(sentence.partition(": gurgitate ")[2])
    assert way_back == ["restore", "--replace", str(fits)]
    succeeds(*way_back, **site)
    assert exports_of(**site) == exports()


@pytest.mark.parametrize(
    ("also", "options", "said"),
    [
        ("REVOKE CREATE ON SCHEMA public FROM tenant", "", "CREATE ON SCHEMA public TO tenant"),
        ("", "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0", "encoding is LATIN1"),
        ("", "ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0", "encoding is SQL_ASCII"),
    ],
)
def test_an_unfit_database_is_refused_in_a_sentence(dump, hosted, also, options, said):
    site = hosted("first", also, options)
    for arguments in (["--port", 0], ["restore", dump]):
        assert said in refusal(*arguments, **site)
    assert sql_of(site, "SELECT to_regclass('django_migrations')") == [(None,)]


def test_a_bad_value_in_the_address_is_one_line_with_no_password(hosted):
    site = hosted("first")
    for option in ("pgbouncer=true", "sslmode=maybe", "connect_timeout=soon"):
        sentence = refusal("demo", **site | {"DATABASE_URL": f"{site['DATABASE_URL']}&{option}"})
        assert option.partition("=")[0] in sentence
        assert PASSWORD not in sentence


@pytest.fixture
def pooled(hosted, data_folder, request):
    """A hosted site behind a real pgbouncer, in the mode that the test names."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No pgbouncer: install it.")
    site = hosted("first")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    data_folder.chmod(0o755)
    (config := data_folder / "pgbouncer.ini").write_text(
        POOLER.format(**connection.settings_dict, port=port, mode=request.param)
    )
    account = programs.account_for(Path(connection.settings_dict["CLUSTER"], "postgres"))
    with subprocess.Popen([program, "--quiet", config], user=account and account.uid) as process:
        try:
            wait_for(lambda: is_listening(port), "pgbouncer")
            yield site | {"DATABASE_URL": f"postgres://tenant@127.0.0.1:{port}/first"}, site
        finally:
            process.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("pooled", ["transaction"], indirect=True)
def test_a_pooler_that_would_leave_spectators_with_nothing_is_refused(dump, pooled):
    through_pooler, direct = pooled
    succeeds("restore", dump, **direct)
    assert "pooler in transaction mode" in refusal("--port", 0, **through_pooler)


@pytest.mark.parametrize("pooled", ["session"], indirect=True)
def test_a_pooler_in_session_mode_will_do(pooled):
    with Server(env=pooled[0]) as server:
        assert server.running
