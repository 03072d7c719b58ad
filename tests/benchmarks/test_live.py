import time

import pytest

from contests.engine import shuffle
from contests.engine.game import Game
from tests.benchmarks.crowd import Crowd
from tests.benchmarks.measure import Visitor, spread


def cards_in(contest):
    return len(Game(contest.setup(), shuffle.deal(contest.secret_seed)).cards)


@pytest.mark.parametrize("size", [1000])
def test_click_to_last_spectator(site, league, hana, contest, report, size):
    path = f"/contests/{contest.pk}/stream?watch={league.watch_token}"
    delays, sizes = [], []
    with Crowd(site.port, [path] * size) as crowd, Visitor(site.port, hana) as host:
        crowd.next_frame()
        crowd.settle()
        for seen in range(cards_in(contest)):
            clicked = time.perf_counter()
            host.draw(contest, seen)
            delays.append(crowd.next_frame() - clicked)
            sizes.append(crowd.spectators[0].size)
            host.answer()
            time.sleep(0.05)
    report(f"Click to last of {size:,} spectators, every card of a contest", spread(delays))
    report("Largest update on the wire", f"{max(sizes):,} bytes")


def test_the_hosts_click(site, hana, contest, report):
    times = []
    with Visitor(site.port, hana) as host:
        for seen in range(cards_in(contest)):
            clicked = time.perf_counter()
            host.draw(contest, seen)
            host.answer()
            times.append(time.perf_counter() - clicked)
    report("The host's click, first card to last", spread(times))
