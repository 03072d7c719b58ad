"""A site with a Postgres of its own, and four tables that are always in play and watched."""

import json
import threading
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from random import Random

import httpx
import psycopg

from contests import models
from gurgitate_site.postgres.cluster import NAME, Cluster
from roster.notify import CHANNEL, clock_topic
from tests.faults.people import Host, Spectator
from tests.rig.server import Server, gurgitate, make_tables, wait_for

SPECTATORS_A_TABLE = 5
Contest = namedtuple("Contest", "pk")


def keep_trying(action, what):
    """Try until the site, which may be down just now, gives an answer that is true."""

    def attempt():
        with suppress(httpx.HTTPError, psycopg.OperationalError):
            return action()

    return wait_for(attempt, what)


class Table:
    """Plays one contest after another."""

    def __init__(self, busy_site, pace=""):
        self.busy_site, self.pace = busy_site, pace
        self.contest = None
        self._start_next()

    def draw(self):
        self.frame = self.busy_site.host.draw(self.contest, self.frame.drawn)
        return self.frame

    def keep_going(self):
        if any(
            each.frame and each.frame.finished for each in self.busy_site.watching(self.contest)
        ):
            self._start_next()

    def _start_next(self):
        contest = self.busy_site.open_contest()
        keep_trying(lambda: self.busy_site.host.post(contest, "pace/", pace=self.pace), "the pace")
        self.frame = keep_trying(lambda: self.busy_site.host.look(contest), "the table")
        self.contest = contest


class BusySite:
    def __init__(self, folder, contests, seed):
        env = {"GURGITATE_DATA_DIR": folder}
        self.cluster = Cluster(folder)
        self.server = Server("--workers", "2", env=env)
        self.chance = Random(seed)
        self.contests, self.spectators = [], []
        self._closing = threading.Event()
        script = f"from tests.faults.league import make_league; print(make_league({contests}))"
        self._migrate = lambda: make_tables(**env)
        self._make_league = lambda: gurgitate("shell", "-v0", "-c", script, **env)

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            stack.callback(self._stop_spectators)
            self._migrate()
            self.cluster.new_marker.unlink()  # Or else the server would make the demo first.
            stack.enter_context(self.server)
            made = self._make_league()
            assert made.returncode == 0, made.stderr
            self._league = json.loads(made.stdout)
            self.host = Host(self.server, self._league["cookies"])
            stack.enter_context(self.host.client)
            self.autoplaying = [Table(self, "quick"), Table(self, "quick")]
            # At the busy table faults land in mid-draw. At the quiet one, no later card can
            # cover for a frame that went missing.
            self.busy, self.quiet = Table(self), Table(self)
            threads = stack.enter_context(ThreadPoolExecutor())
            stack.callback(self._closing.set)
            self._jobs = [
                threads.submit(self._repeat, job) for job in (self._shorten_pauses, self._click)
            ]
            yield self

    def sql(self, query, *values):
        host = str(self.cluster.socket_dir)
        with psycopg.connect(host=host, user=NAME, dbname=NAME, autocommit=True) as link:
            return link.execute(query, values).fetchall()

    def open_contest(self):
        contest = Contest(self._league["contests"].pop())
        self.contests.append(contest)
        for _ in range(SPECTATORS_A_TABLE):
            chance = Random(self.chance.random())
            self.spectators.append(Spectator(self.server, contest, self._league["link"], chance))
        return contest

    def watching(self, contest):
        return [each for each in self.spectators if each.contest == contest]

    def wait_until_all_is_well(self):
        """A card can be drawn, autoplay moves, and every spectator keeps up."""
        for job in self._jobs:
            assert not job.done(), job.result()
        self._wait_to_show(self.quiet.contest, keep_trying(self.quiet.draw, "a card"))
        self.quiet.keep_going()
        for table in (*self.autoplaying, self.busy):
            self._wait_to_move(table.contest)

    def play_out(self):
        self._closing.set()
        for job in self._jobs:
            job.result()
        for contest in self.contests:
            keep_trying(lambda contest=contest: self.host.finish(contest), "the end")
        with suppress(TimeoutError):  # The audit names whoever is left behind.
            wait_for(lambda: not any(each.is_alive() for each in self.spectators), "spectators")

    def _wait_to_move(self, contest):
        before = keep_trying(lambda: self.host.look(contest), "the table")

        def moved():
            now = self.host.look(contest)
            return (now.finished or now.drawn > before.drawn) and now

        self._wait_to_show(contest, keep_trying(moved, f"contest {contest.pk} to move"))

    def _wait_to_show(self, contest, frame):
        wait_for(
            lambda: all(each.has_seen(frame) for each in self.watching(contest)),
            f"the spectators of contest {contest.pk} to see card {frame.drawn}",
        )

    def _repeat(self, job):
        while not self._closing.is_set():
            with suppress(httpx.HTTPError, psycopg.OperationalError):
                self._closing.wait(0.05)
                job()

    def _click(self):
        self.busy.keep_going()
        self.busy.draw()

    def _shorten_pauses(self):
        """Cuts autoplay's pauses short, though not the long one that follows a failure."""
        self._closing.wait(0.25)
        self.sql(
            "UPDATE contests_contest SET due_at = now() "
            "WHERE due_at < now() + interval '10 seconds' RETURNING pg_notify(%s, %s)",
            CHANNEL,
            f"{clock_topic(models.Contest)} 0",
        )
        for table in self.autoplaying:
            table.keep_going()

    def _stop_spectators(self):
        for spectator in self.spectators:
            spectator.leaving.set()
