"""What one league's heaviest work costs another league's click, and how simulating grows."""

import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median
from threading import Event

import pytest
from django.db import connection
from django.urls import reverse

from charts.contents import contents
from contests.league.demo import make_demo
from contests.seasons.models import Simulation
from contests.seasons.simulation import start_simulating, stop_simulating
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from contests.seasons.stables.outlook import Outlook
from roster.models import Role
from tests import cast
from tests.benchmarks.large import grow
from tests.benchmarks.measure import Visitor, cpu_seconds, ms, timed

ROUNDS = 4
CLICKS_A_ROUND = 15
PAUSE = 0.02


class Neighbour:
    """A host in another league, who draws cards with the server idle and busy by turns."""

    def __init__(self, visitor, contest):
        self.visitor, self.contest, self.seen = visitor, contest, 0

    def click(self):
        self.visitor.draw(self.contest, self.seen)
        self.visitor.answer()
        self.seen += 1

    def clicks(self):
        self.visitor.link.close()  # The server closes a connection that has been idle.
        times = []
        for _ in range(CLICKS_A_ROUND):
            times.append(timed(self.click))
            time.sleep(PAUSE)
        return times

    def compare(self, disturbance):
        self.clicks()  # Warms the server's caches.
        idle, busy = [], []
        for _ in range(ROUNDS):
            idle += self.clicks()
            with disturbance():
                busy += self.clicks()
        usual = median(idle)
        return (
            f"median {median(busy) / usual:.1f}x, worst {max(busy) / usual:.1f}x (idle: median "
            f"{ms(usual)}, worst {max(idle) / usual:.1f}x; load {os.getloadavg()[0]:.1f})"
        )


@pytest.fixture
def neighbour(site, league, hana):
    with Visitor(site.port, hana) as visitor:
        yield Neighbour(visitor, cast.locked(league))


@pytest.fixture
def busy_league(site):
    return make_demo()


@contextmanager
def repeating(jobs, pause):
    """Runs each job over and over, on a thread of its own."""
    stop = Event()

    def repeat(job):
        job()
        while not stop.wait(pause):
            job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        running = [threads.submit(repeat, job) for job in jobs]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()


def season_with_stables(league, contests, users):
    """A season that ends in a final, with a stable for each user. None is one on autopilot."""
    foods = islice(cycle(food.name for food in contents(league.box).menu), contests - 1)
    rules = Draft(eaters_each=4, starts_each=contests // 4 + 1)
    name = f"Season {league.seasons.count() + 1}"
    season = cast.season(league, list(foods), draft=rules, name=name, has_stables=True)
    season.stables.all().delete()  # Any that came over from the season before.
    for number, user in enumerate(users):
        managers.name_stable(season, f"Stable {season.pk}-{number}", user)
    return season


def members(league, count):
    return [cast.member(league, f"Manager {n}", Role.MEMBER) for n in range(count)]


def test_a_click_while_a_season_is_simulated(site, neighbour, busy_league, report):
    users = members(busy_league, 7)
    season = season_with_stables(busy_league, 52, users)
    draft.finish(season)
    last = list(season.fixtures.filter(is_final=False).in_order())[-1]

    def saving_entries(user):
        stable, visitor = season.stables.get(manager__user=user), Visitor(site.port, user)
        eater = stable.signings.first().eater_id

        def save():
            with visitor:
                visitor.ask(stable.get_absolute_url(), {f"contest-{last.pk}": eater})
                visitor.answer()

        return save

    saves = [saving_entries(user) for user in users]

    @contextmanager
    def simulating():
        start_simulating(season, None)
        with repeating(saves, PAUSE):
            yield
            assert Simulation.objects.running().exists(), "The season ended before the clicks."
            stop_simulating(season, users[0])

    report("A click beside a simulation and seven managers", neighbour.compare(simulating))
    assert season.fixtures.unplayed().count() < 52


def test_a_click_while_downloads_are_abandoned(site, neighbour, busy_league, report):
    path = reverse("league-standings", args=[grow(busy_league).slug])
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode()

    def ask_and_hang_up():
        for _ in range(16):
            with socket.create_connection(("127.0.0.1", site.port)) as connection:
                connection.sendall(request)

    result = neighbour.compare(lambda: repeating([ask_and_hang_up], 0.2))
    report("A click beside 16 abandoned `standings.csv`, five times a second", result)
    time.sleep(0.5)
    before = cpu_seconds(site)
    ask_and_hang_up()
    time.sleep(2)
    report("The server's work in the 2 s after 16 of them", ms(cpu_seconds(site) - before))

    def download():
        with Visitor(site.port, reader) as visitor:
            visitor.ask(path)
            visitor.answer()

    reader = members(busy_league, 1)[0]
    neighbour = Neighbour(neighbour.visitor, cast.locked(neighbour.contest.league))
    result = neighbour.compare(lambda: repeating([download] * 2, 0))
    report("A click beside two `standings.csv` that are read to the end", result)


def test_a_click_while_draft_rooms_follow_signings(site, neighbour, busy_league, report):
    users = members(busy_league, 12)
    season = season_with_stables(busy_league, 100, users[:10])
    draft.start(season)
    visitors = {user: Visitor(site.port, user) for user in users}
    room, sign = (reverse(n, args=[busy_league.slug, season.pk]) for n in ("draft", "sign-eater"))

    def refresh(visitor):
        with visitor:
            visitor.ask(room, htmx=True)
            visitor.answer()

    def signing():
        """All twelve rooms ask at the same moment, which is the worst that their polling can do."""
        made = season.signings.count()
        form = {"seen": made, "eater": min(Outlook(season).undrafted())}
        with (
            Visitor(site.port, Draft.objects.get(season=season).up.manager.user) as manager,
            ThreadPoolExecutor(len(users)) as threads,
        ):
            manager.ask(sign, form)
            manager.answer()
            list(threads.map(refresh, visitors.values()))
        assert season.signings.count() == made + 1
        connection.close()  # Or each round's thread would keep one of the pool's.

    result = neighbour.compare(lambda: repeating([signing], 0))
    report("A click beside one signing after another, with 12 draft rooms open", result)


def test_simulating_grows_with_the_length_of_the_season(site, busy_league, report):
    def cost(contests):
        season = season_with_stables(busy_league, contests, [None] * 7)
        draft.finish(season)
        began, before = time.perf_counter(), cpu_seconds(site)
        start_simulating(season, None)
        while Simulation.objects.running().exists():
            time.sleep(0.05)
        assert not season.fixtures.unplayed().exists()
        return time.perf_counter() - began, cpu_seconds(site) - before

    cost(11)  # Warms the server's caches.
    before, long, after = cost(11), cost(101), cost(11)
    for n, what in enumerate(("time", "the server's CPU")):
        short = (before[n] + after[n]) / 2
        result = f"{short:.1f} s and {long[n]:.1f} s: {long[n] / short:.1f}x"
        report(f"Simulating 11 and 101 contests with seven stables, {what}", result)
