import os
import pwd
import stat
import subprocess
import sys

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from gurgitate_site.postgres.cluster import Cluster
from gurgitate_site.postgres.lease import Lease
from tests.rig.server import PATIENCE

as_root = pytest.mark.skipif(
    os.geteuid() != 0, reason="Only root runs Postgres as another account."
)


def ask(cluster, query):
    host = str(cluster.socket_dir)
    with psycopg.connect(host=host, port=5432, user="gurgitate", dbname="gurgitate") as database:
        return database.execute(query).fetchone()[0]


def test_the_last_one_out_stops_a_private_utf8_cluster(data_folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "POSIX")
    cluster = Cluster(data_folder)
    first, second = Lease(cluster), Lease(cluster)
    first.hold()
    started = ask(cluster, "SELECT pg_postmaster_start_time()")
    second.hold()
    first.release()

    assert ask(cluster, "SELECT pg_postmaster_start_time()") == started
    assert ask(cluster, "SELECT upper('jalapeño')") == "JALAPEÑO"
    assert ask(cluster, "SHOW listen_addresses") == ""
    assert stat.S_IMODE(cluster.socket_dir.stat().st_mode) == 0o700
    second.release()
    assert not cluster.is_running()


def test_a_long_awkward_path_works_even_after_an_interrupted_first_start(data_folder):
    data_folder.chmod(0o711)
    cluster = Cluster(data_folder / ('Zoë\'s "$HOME", ' + "x" * 120))
    (cluster.folder / "postgres.draft" / "base").mkdir(parents=True)
    lease = Lease(cluster)
    lease.hold()

    assert ask(cluster, "SHOW data_directory") == str(cluster.data)
    assert stat.S_IMODE(cluster.socket_dir.stat().st_mode) == 0o700
    lease.release()
    assert not cluster.socket_dir.exists()


def test_a_socket_folder_that_others_can_enter_is_refused(data_folder):
    cluster = Cluster(data_folder / ("x" * 120))
    cluster.socket_dir.mkdir()
    cluster.socket_dir.chmod(0o777)
    try:
        with pytest.raises(ImproperlyConfigured, match="open to another account"):
            cluster.start()
    finally:
        cluster.socket_dir.rmdir()


def test_data_of_another_major_version_is_left_untouched(data_folder):
    cluster = Cluster(data_folder)
    cluster.data.mkdir()
    (cluster.data / "PG_VERSION").write_text("99\n")
    with pytest.raises(ImproperlyConfigured, match=r"made by Postgres 99.*install postgresql.99"):
        cluster.start()
    assert [path.name for path in data_folder.rglob("*")] == ["postgres", "PG_VERSION"]


@as_root
def test_a_closed_parent_folder_is_reported_and_stays_closed(data_folder):
    lease = Lease(Cluster(data_folder / "inside"))
    with pytest.raises(ImproperlyConfigured, match="cannot reach"):
        lease.hold()
    lease.release()
    assert stat.S_IMODE(data_folder.stat().st_mode) == 0o700


@as_root
def test_an_ordinary_user_runs_a_cluster_that_root_can_stop(data_folder):
    nobody = pwd.getpwnam("nobody")
    os.chown(data_folder, nobody.pw_uid, nobody.pw_gid)
    # It changes account after its imports, since root's Python may be closed to others.
    program = (
        "import os, pathlib; from gurgitate_site.postgres.lease import Cluster, Lease;"
        f"os.setuid({nobody.pw_uid}); Lease(Cluster(pathlib.Path({str(data_folder)!r}))).hold()"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE)

    cluster = Cluster(data_folder)
    assert ask(cluster, "SELECT current_database()") == "gurgitate"
    assert (cluster.data / "postmaster.pid").owner() == "nobody"
    cluster.stop()
    assert not cluster.is_running()


def test_a_pool_full_of_dead_connections_heals_on_the_next_query(transactional_db):
    connection.close()
    pooled = [connection.pool.getconn() for _ in range(8)]
    pids = [each.info.backend_pid for each in pooled]
    for each in pooled:
        connection.pool.putconn(each)
    with psycopg.connect(**connection.get_connection_params()) as outsider:
        outsider.execute("SELECT pg_terminate_backend(pid, 5000) FROM unnest(%s) pid", [pids])

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        assert cursor.fetchone()[0] not in pids
