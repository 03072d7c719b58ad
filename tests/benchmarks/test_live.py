import time
from collections import defaultdict
from itertools import pairwise
from statistics import median

import pytest
from django.db import connection
from django.db.models import Max

from contests import autoplay
from contests.engine import shuffle
from contests.engine.game import Game
from contests.models import Contest
from contests.pacing import next_step_and_pause
from tests import cast
from tests.benchmarks.crowd import Crowd
from tests.benchmarks.measure import Visitor, ms, process_status, spread, timed
from tests.rig.server import Server


@pytest.fixture
def server(transactional_db):
    """A fresh process, so that its memory is this benchmark's alone."""
    with Server.on_test_database() as started:
        yield started


def cards_in(contest):
    return len(Game(contest.setup(), shuffle.deal(contest.secret_seed)).cards)


def stream(contest):
    return f"/contests/{contest.pk}/stream?watch={contest.league.watch_token}"


def connections():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
        return cursor.fetchone()[0] - 1


@pytest.mark.parametrize("size", [1000, 5000])
def test_click_to_last_spectator(server, hana, contest, report, size):
    delays, sizes = [], []
    with Visitor(server.port, hana) as host:
        host.ask(contest.get_absolute_url())
        host.answer()
    alone = process_status(server, "VmRSS")
    with Crowd(server.port, [stream(contest)] * size) as crowd:
        crowd.next_frame()
        crowd.settle()
        with Visitor(server.port, hana) as host:
            for seen in range(cards_in(contest)):
                if seen == 1:
                    each = (process_status(server, "VmRSS") - alone) / size
                    held = (
                        f"{process_status(server, 'Threads')} threads, {connections()} connections"
                    )
                clicked = time.perf_counter()
                host.draw(contest, seen)
                delays.append(crowd.next_frame() - clicked)
                sizes.append(crowd.spectators[0].size)
                host.answer()
                time.sleep(0.05)
    with Crowd(server.port, [stream(cast.locked(contest.league))] * size) as crowd:
        crowd.next_frame()
        report(f"Ctrl-C with {size:,} spectators", ms(timed(server.stop)))
    report(f"Click to last of {size:,} spectators", f"{spread(delays)}; none stale")
    report(f"The server, with {size:,} spectators", f"{each:.0f} KB each; in all {held}")
    report("One card on the wire", f"median {median(sizes):,.0f} bytes, largest {max(sizes):,}")


@pytest.mark.parametrize(("streams", "pause"), [(0, 0), (1, 0.05)])
def test_the_hosts_click(server, hana, contest, report, streams, pause):
    times = []
    with Crowd(server.port, [stream(contest)] * streams), Visitor(server.port, hana) as host:
        for seen in range(cards_in(contest)):
            time.sleep(pause)
            clicked = time.perf_counter()
            host.draw(contest, seen)
            host.answer()
            times.append(time.perf_counter() - clicked)
    report(f"The host's click, {ms(pause)} apart, with {streams} watching", spread(times))


def test_a_hundred_contests_playing_themselves(server, league, report):
    foods = league.box.foods.values_list("name", flat=True)
    contests = [cast.locked(league, foods[n % len(foods)]) for n in range(100)]
    for number, contest in enumerate(contests):  # As in life, each is at a different minute.
        for _ in range(number % 5):
            cast.step(contest, "minute")
    before = dict(Contest.objects.values_list("pk", "draw_count"))
    arrivals, first_due = defaultdict(list), {}
    with Crowd(server.port, [stream(c) for c in contests for _ in range(20)]) as crowd:
        crowd.next_frame()
        crowd.settle()
        waiting, start = list(contests), time.time()
        while (now := time.time()) < start + 45:
            if waiting and now > start + (100 - len(waiting)) * 0.028:
                started = autoplay.set_pace(waiting.pop().pk, league.pace)
                first_due[started.pk] = started.due_at
            for spectator in crowd.arrivals(0.005):
                arrivals[spectator].append(time.time())
        server.stop()
    delays, lateness, first_lateness = [], [], []
    for number, contest in enumerate(contests):
        seats = crowd.spectators[20 * number : 20 * number + 20]
        last = [max(times) for times in zip(*(arrivals[seat] for seat in seats), strict=False)]
        draws = contest.draws.filter(number__gt=before[contest.pk])
        steps = list(draws.values_list("at").annotate(Max("number")).order_by("at"))
        # The first frame only says that autoplay is on.
        delays += [seen - at.timestamp() for (at, _), seen in zip(steps, last[1:], strict=False)]
        contest.refresh_from_db()
        cards, due = contest.cards(), first_due[contest.pk]
        first_lateness.append((steps[0][0] - due).total_seconds())
        for (_, drawn), (at, _) in pairwise(steps):
            due += next_step_and_pause(Game(contest.setup(), cards[:drawn]), league.pace)[1]
            lateness.append((at - due).total_seconds())
    report("100 contests autoplaying, 20 spectators each: draw to last spectator", spread(delays))
    report("The same: each draw behind its timetable, over 45 s", spread(lateness))
    report("The same: the first draws, all due within 3 s on a cold server", spread(first_lateness))
