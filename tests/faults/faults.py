"""What goes wrong. Each fault returns once it has certainly happened."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.faults.busy_site import keep_trying
from tests.rig.server import wait_for

RACERS = 50
LISTENERS = "FROM pg_stat_activity WHERE application_name = 'gurgitate listener'"


def kill_a_worker(busy_site):
    os.kill(
        busy_site.chance.choice(wait_for(lambda: busy_site.server.workers, "a worker")),
        signal.SIGKILL,
    )


def kill_the_launcher(busy_site):
    """It is started again at once, as a service manager would."""

    def started():
        try:
            return busy_site.server.start()
        except AssertionError:
            # A worker that is still loading cannot yet notice that it is an orphan.
            if "is in use" not in busy_site.server.output:
                raise

    busy_site.server.kill()
    wait_for(started, "the old workers to give up the port")


def restart_postgres(busy_site):
    _end_postgres(busy_site, signal.SIGINT)


def kill_postgres(busy_site):
    _end_postgres(busy_site, signal.SIGKILL)


def _end_postgres(busy_site, how):
    def pid():
        with suppress(FileNotFoundError, IndexError):
            return int((busy_site.cluster.data / "postmaster.pid").read_text().split()[0])

    old = pid()
    os.kill(old, how)
    wait_for(lambda: pid() not in (old, None), "the site to start Postgres again")


def drop_listen(busy_site):
    keep_trying(
        lambda: busy_site.sql(f"SELECT pg_terminate_backend(pid) {LISTENERS}"), "a listener"
    )


def race_to_draw(busy_site):
    contest, line = busy_site.quiet.contest, threading.Barrier(RACERS)
    before = busy_site.host.look(contest)

    def click(_):
        line.wait()
        return busy_site.host.draw(contest, before.drawn)

    with ThreadPoolExecutor(RACERS) as threads:
        answers = list(threads.map(click, range(RACERS)))
    assert {frame.drawn for frame in answers} == {before.drawn + (not before.finished)}
    busy_site.quiet.frame = answers[0]


KINDS = (
    kill_a_worker,
    kill_the_launcher,
    restart_postgres,
    kill_postgres,
    drop_listen,
    race_to_draw,
)


def schedule(count, chance):
    """As many of each kind as can be, in any order."""
    return chance.sample([KINDS[n % len(KINDS)] for n in range(count)], count)
