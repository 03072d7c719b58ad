import shutil
from dataclasses import replace

import pytest

from gurgitate_site.backups import files
from gurgitate_site.backups.database import Database
from gurgitate_site.backups.folder import BackupFolder
from gurgitate_site.postgres.cluster import Cluster
from gurgitate_site.postgres.lease import Lease


@pytest.fixture
def database(transactional_db, league):
    return Database.current()


@pytest.fixture
def dump(database, tmp_path):
    files.write(database, path := tmp_path / "site.dump")
    return path


@pytest.fixture
def spare(transactional_db):
    """A second, empty database beside the tests' own."""
    ours = Database.current()
    with ours.connect() as session:
        session.execute("CREATE DATABASE spare")
        yield replace(ours, address=f"{ours.address} dbname=spare")
        session.execute("DROP DATABASE spare WITH (FORCE)")


@pytest.fixture
def private(data_folder):
    """Another site's settings, with its Postgres kept running from one command to the next."""
    lease = Lease(Cluster(data_folder))
    lease.hold()
    yield {"GURGITATE_DATA_DIR": data_folder}
    lease.release()


@pytest.fixture
def backup_folder():
    backup_folder = BackupFolder.current()
    shutil.rmtree(backup_folder.path, ignore_errors=True)
    yield backup_folder
    shutil.rmtree(backup_folder.path, ignore_errors=True)
