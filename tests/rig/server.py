"""Real `gurgitate serve` processes for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from django.conf import settings
from django.db import connection

from gurgitate_site.postgres.cluster import Cluster

CHECKOUT = Path(__file__).resolve().parents[2]
GURGITATE = (sys.executable, str(CHECKOUT / "manage.py"))
PATIENCE = 60


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.02)
    return result


def users_environment(**variables):
    """This process's environment as a user would have it: with the real settings."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
    return inherited | {name: str(value) for name, value in variables.items()}


def gurgitate(*arguments, **variables):
    """Run a command to its end."""
    return subprocess.run(
        [*GURGITATE, *map(str, arguments)],
        env=users_environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )


def make_tables(**variables):
    """As the site's own commands do, which is quicker than Django's `migrate`."""
    script = "from gurgitate_site.postgres import schema; schema.migrate()"
    done = gurgitate("shell", "-v0", "-c", script, **variables)
    assert done.returncode == 0, done.stderr


def current_database_url():
    database = connection.settings_dict
    place = urlencode({"host": database["HOST"], "port": database["PORT"]})
    return f"postgres://{database['USER']}@/{database['NAME']}?{place}"


class Server:
    """Serves on a free loopback port, and on the same one each time it is started again."""

    def __init__(self, *options, env=None, command=GURGITATE, cwd=None):
        self.command = [*command, "serve", *options]
        self.env = users_environment(**(env or {}))
        self.cwd = cwd
        self.port = 0
        self.process = None
        self._log = None
        self._output = ""

    @classmethod
    def on_test_database(cls, *options, env=None, **keywords):
        shared = {
            "DATABASE_URL": current_database_url(),
            "DJANGO_SETTINGS_MODULE": "tests.rig.settings",
            # pg_dump would deadlock with the emptying of the tables between tests.
            "GURGITATE_AUTOMATIC_BACKUPS": "off",
            "GURGITATE_SECRET_KEY": settings.SECRET_KEY,
        }
        return cls(*options, env=shared | (env or {}), **keywords)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    @property
    def url(self):
        """With no slash at the end, so that a path can follow."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed since it last started."""
        return self._log.read_text() if self._log else self._output

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def workers(self):
        """The process ids of the workers that `--workers` made it start."""
        command = ["pgrep", "-P", str(self.process.pid), "-f", "spawn_main"]
        return [*map(int, subprocess.run(command, capture_output=True, check=False).stdout.split())]

    def launch(self):
        """Start without waiting for it to be ready."""
        descriptor, name = tempfile.mkstemp(prefix="gurgitate-output-")
        self._log = Path(name)
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            env=self.env,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
            start_new_session=True,
        )
        os.close(descriptor)

    def start(self):
        self.launch()
        try:
            self.port = int(self.wait_to_print(r"serving at http://\S+:(\d+)/")[1])
            httpx.get(f"{self.url}/healthz", timeout=PATIENCE, trust_env=False).raise_for_status()
        except BaseException as error:
            self.stop()
            error.add_note(self.output)
            raise
        return self

    def wait_to_print(self, pattern):
        wait_for(lambda: re.search(pattern, self.output) or not self.running, pattern)
        found = re.search(pattern, self.output)
        assert found, f"The server ended without printing {pattern!r}:\n{self.output}"
        return found

    def stop(self):
        """Press Ctrl-C, which a terminal sends to the whole process group."""
        if self.running:
            os.killpg(self.process.pid, signal.SIGINT)
        self.wait()

    def kill(self):
        """kill -9 the launcher, and nothing that it started."""
        self.process.kill()
        self.wait()

    def restart(self):
        self.stop()
        return self.start()

    def wait(self):
        if self._log is None:
            return
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            raise
        finally:
            self._output = self.output
            self._log.unlink()
            self._log = None


@pytest.fixture
def data_folder():
    """An empty data folder. Under root, pytest's tmp_path is closed to the postgres account."""
    with tempfile.TemporaryDirectory(prefix="gurgitate-test-", dir="/tmp") as name:
        yield Path(name).resolve()
        for pid_file in Path(name).resolve().rglob("postmaster.pid"):
            Cluster(pid_file.parent.parent).stop()


_SHARED = pytest.StashKey[Server]()


@pytest.fixture(scope="session")
def shared_server(request, django_db_setup):
    server = request.config.stash[_SHARED] = Server.on_test_database()
    yield server
    server.stop()


@pytest.fixture(autouse=True)
def _no_server_unless_asked(request):
    """The shared server's clock would play the contests of a test that does not expect it."""
    if "site" not in request.fixturenames and _SHARED in request.config.stash:
        request.config.stash[_SHARED].stop()


@pytest.fixture
def site(shared_server, transactional_db):
    """The site on the test database: make rows through the ORM, then visit `site.url`."""
    if not shared_server.running:
        shared_server.restart()
    earlier = shared_server.output
    yield shared_server
    sys.stderr.write(shared_server.output.removeprefix(earlier))  # Shown if the test failed.
