"""Running actions at once, each on a thread and a connection of its own."""

import logging
import traceback
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Barrier, Event, get_ident

from django.db import connection

from tests.races import database

PATIENCE = 20
LEAGUE_LOCK = 'UPDATE OF "charts_box"'


class Run:
    """One go at an action, which can be paused before one of its queries."""

    def __init__(self, action, pause_before=None):
        self.action, self._pause_before = action, pause_before
        self.queries, self.errors = [], []
        self.answer = self.pid = self.thread = self.committed = None
        self.stopped, self.resumed = Event(), Event()

    def go(self, start=None):
        try:
            connection.ensure_connection()
            self.pid, self.thread = connection.connection.info.backend_pid, get_ident()
            if start:
                start.wait(PATIENCE)
            with connection.execute_wrapper(self._query), self._errors_noted():
                self.answer = self.action()
        finally:
            self.stopped.set()

    def _query(self, execute, sql, *rest):
        is_time = self._pause_before is not None and len(self.queries) >= self._pause_before
        if is_time and not self.stopped.is_set():
            self.stopped.set()
            assert self.resumed.wait(PATIENCE)
        self.queries.append(sql)
        return execute(sql, *rest)

    @contextmanager
    def _errors_noted(self):
        """A page's crash and a job's both end in the log, and go no further."""
        handler = logging.Handler(logging.ERROR)
        handler.emit = self._note
        loggers = [logging.getLogger(name) for name in ("django.request", "contests")]
        for logger in loggers:
            logger.addHandler(handler)
        yield
        for logger in loggers:
            logger.removeHandler(handler)

    def _note(self, record):
        if record.thread == self.thread:
            error = record.exc_info and record.exc_info[1]
            frames = traceback.extract_tb(error.__traceback__) if error else []
            ours = [f"{f.filename}:{f.lineno}" for f in frames if "site-packages" not in f.filename]
            self.errors.append(f"{error or record.getMessage()!r} at {ours[-3:]}")

    @property
    def lock_query(self):
        """The number of the query that first takes a league's lock, if one does."""
        return next((n for n, sql in enumerate(self.queries) if LEAGUE_LOCK in sql), None)


@contextmanager
def _threads(*runs):
    """Each keeps its connection to the end, so that the journal can tell them apart."""
    threads = [ThreadPoolExecutor(1) for _ in runs]
    try:
        yield threads
    finally:
        for run in runs:
            run.resumed.set()
        for thread in threads:
            thread.submit(lambda: connection.close())  # noqa: PLW0108 - that thread's own
            thread.shutdown()
    for run in runs:
        run.committed = database.committed_by(run.pid)


def together(*actions):
    """Start them at one moment, and leave the order to chance."""
    runs, start = [Run(action) for action in actions], Barrier(len(actions))
    with _threads(*runs) as threads:
        for going in [t.submit(run.go, start) for t, run in zip(threads, runs, strict=True)]:
            going.result(PATIENCE)
    return runs


def interrupted(action, query, rival):
    """Pause `action` before that query, until `rival` has finished or is waiting for it."""
    runs = first, second = Run(action, query), Run(rival)
    with _threads(*runs) as (one, other):
        paused = one.submit(first.go)
        assert first.stopped.wait(PATIENCE)
        going = other.submit(second.go)
        while not wait([going], 0.02).done and not (second.pid and database.is_waiting(second.pid)):
            pass
        first.resumed.set()
        paused.result(PATIENCE)
        going.result(PATIENCE)
    return runs
