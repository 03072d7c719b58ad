"""Sharing the private cluster between processes: the first starts it, and the last stops it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gurgitate_site.postgres.cluster import Cluster
from gurgitate_site.postgres.folder import make_data_folder


class Lease:
    """A shared file lock, which the kernel gives up for us if this process is killed."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.held = False
        self._in_use: int | None = None

    def hold(self) -> None:
        """Make sure that the cluster runs, and that no other process stops it."""
        make_data_folder(self.cluster.folder)
        with self._exclusive():
            if self._in_use is None:
                self._in_use = _open(self.cluster.folder / "in-use.lock")
                fcntl.flock(self._in_use, fcntl.LOCK_SH)
            self.cluster.start()
            self.held = True

    def release(self) -> None:
        if self._in_use is None or not self.cluster.folder.exists():
            return
        with self._exclusive():
            try:
                fcntl.flock(self._in_use, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                pass  # Another process is still using it.
            else:
                self.cluster.stop()
            finally:
                os.close(self._in_use)
                self._in_use, self.held = None, False

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        """One at a time, so that nobody adopts a cluster that is half started or stopping."""
        file = _open(self.cluster.folder / "start-stop.lock")
        try:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
        finally:
            os.close(file)


def _open(path: Path) -> int:
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
