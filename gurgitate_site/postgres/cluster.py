"""A Postgres cluster of our own, in the data folder and on a Unix socket only."""

import hashlib
import os
import re
import shlex
import shutil
import socket
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from gurgitate_site.backups.dating import newest_first
from gurgitate_site.invocation import command
from gurgitate_site.postgres import programs
from gurgitate_site.postgres.problems import is_full

NAME = "gurgitate"
PORT = 5432  # Only a part of the socket's file name.
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# A socket's whole path must fit in 104 bytes, and Postgres reads commas and quotes as syntax.
FIT_FOR_A_SOCKET = re.compile(r"[\w./ -]{1,85}", re.ASCII)
TUNING = (
    "max_connections=300",  # Enough for twenty workers.
    "random_page_cost=1.1",  # The default, made for spinning disks, scans tables that have indexes.
)


@dataclass(frozen=True)
class Cluster:
    folder: Path

    @property
    def data(self) -> Path:
        return self.folder / "postgres"

    @property
    def new_marker(self) -> Path:
        """Exists from the cluster's creation until `serve` has added the demo league."""
        return self.data / "gurgitate-new"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def socket_dir(self) -> Path:
        """Closed to other accounts, which is why the cluster needs no password."""
        if FIT_FOR_A_SOCKET.fullmatch(str(self.data)):
            return self.data
        # Not TMPDIR, which may be long itself and differs between shells that must agree.
        return Path("/tmp") / f"gurgitate-{hashlib.sha256(bytes(self.data)).hexdigest()[:16]}"

    def settings(self) -> dict[str, Any]:
        host = str(self.socket_dir)
        return {"NAME": NAME, "USER": NAME, "HOST": host, "PORT": PORT, "CLUSTER": self.folder}

    def is_running(self) -> bool:
        # The socket, because a pid file outlives a crash and its number gets reused.
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket_dir / f".s.PGSQL.{PORT}")) == 0

    def start(self) -> None:
        """Create the cluster if there is none, and start it unless it is running."""
        self._secure_socket_dir()
        if self.is_running():
            return
        bin_dir = self._programs()
        self._check_folder_is_reachable()
        if not self.data.exists():
            self._create(bin_dir)
        place = ["-h", "", "-p", str(PORT), "-k", str(self.socket_dir)]
        options = shlex.join([*place, *(f"--{each}" for each in TUNING)])
        start = (bin_dir / "pg_ctl", "start", "--log=server.log", f"--options={options}")
        # After a crash, Postgres refuses to start until the old server's processes have gone.
        deadline = time.monotonic() + 5
        while self._run(*start, data=self.data).returncode:
            if is_full(self.folder):
                raise ImproperlyConfigured(
                    f"Postgres cannot start because the disk that holds {self.folder} is full: "
                    "free some space on it."
                )
            if time.monotonic() > deadline:
                log = self.data / "server.log"
                raise ImproperlyConfigured(f"Postgres did not start: the end of {log} says why.")
            time.sleep(0.2)

    def stop(self) -> None:
        if self.is_running():
            self._run(self._programs() / "pg_ctl", "stop", "--mode=fast", data=self.data)
        if self.socket_dir != self.data:
            shutil.rmtree(self.socket_dir, ignore_errors=True)

    def _programs(self) -> Path:
        version = self.data / "PG_VERSION"
        if not version.exists():
            return programs.find()
        major = int(version.read_text())
        return programs.find(major, otherwise=self._upgrade_advice(major))

    def _upgrade_advice(self, major: int) -> str:
        backup = next(iter(newest_first(self.backups)), None)
        opening = (
            "Or move to the Postgres that you have, losing whatever came after the last backup:"
            if backup
            else f"To move to another version after that, run `{command('backup FILE')}`, and then:"
        )
        move = shlex.join(["mv", str(self.data), f"{self.data}-{major}"])
        restore = command(f"restore {shlex.quote(str(backup or 'FILE'))}")
        return f"\n{opening}\n  {move}\n  {restore}"

    def _check_folder_is_reachable(self) -> None:
        if self._run("/bin/sh", "-c", 'test -x "$PGDATA"', data=self.folder).returncode:
            raise ImproperlyConfigured(
                f"Under root Postgres runs as the postgres account, which cannot reach "
                f"{self.folder}: set GURGITATE_DATA_DIR to a folder that it can, such as "
                "/var/lib/gurgitate."
            )

    def _create(self, bin_dir: Path) -> None:
        # Built aside and then renamed, so that an interrupted first start leaves no half cluster.
        draft = self.folder / "postgres.draft"
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private_dir(draft)
        initdb = (f"--username={NAME}", "--auth=trust", "--encoding=UTF8", f"--locale={LOCALE}")
        for program, arguments, stdin in [
            ("initdb", initdb, ""),
            ("postgres", ("--single", "postgres"), f"CREATE DATABASE {NAME}\n"),
        ]:
            result = self._run(bin_dir / program, *arguments, data=draft, stdin=stdin)
            if result.returncode:
                reason = " ".join(result.stderr.split())
                raise ImproperlyConfigured(f"Postgres could not create its database: {reason}")
        (draft / self.new_marker.name).touch()
        draft.rename(self.data)

    def _secure_socket_dir(self) -> None:
        if self.socket_dir == self.data:
            return
        try:
            self._make_private_dir(self.socket_dir)
        except FileExistsError:
            account, found = programs.account_for(self.data), self.socket_dir.lstat()
            if found.st_uid != (account.uid if account else os.geteuid()) or found.st_mode & 0o077:
                raise ImproperlyConfigured(
                    f"{self.socket_dir} is open to another account: remove it, or set "
                    "GURGITATE_DATA_DIR to a shorter path."
                ) from None

    def _make_private_dir(self, path: Path) -> None:
        account = programs.account_for(self.data)
        path.mkdir(mode=0o700)
        if account:
            os.chown(path, account.uid, account.gid)

    def _run(self, *words: str | Path, data: Path, stdin: str = "") -> CompletedProcess[str]:
        account = programs.account_for(self.data)
        return programs.run(*words, data=data, account=account, stdin=stdin)
