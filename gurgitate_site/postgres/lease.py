"""Sharing the private cluster between processes: the first in starts it, the last out stops it."""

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
        self._lock: int | None = None

    def hold(self) -> None:
        """Make sure that the cluster runs, and that no other process stops it."""
        make_data_folder(self.cluster.folder)
        with self._turn():
            if self._lock is None:
                self._lock = _open(self.cluster.folder / "in-use.lock")
                fcntl.flock(self._lock, fcntl.LOCK_SH)
            self.cluster.start()
            self.held = True

    def release(self) -> None:
        if self._lock is None or not self.cluster.folder.exists():
            return
        with self._turn():
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                pass  # Another process is still using it.
            else:
                self.cluster.stop()
            finally:
                os.close(self._lock)
                self._lock, self.held = None, False

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One at a time, so that nobody adopts a cluster that is half started or stopping."""
        lock = _open(self.cluster.folder / "start-stop.lock")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        finally:
            os.close(lock)


def _open(path: Path) -> int:
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
