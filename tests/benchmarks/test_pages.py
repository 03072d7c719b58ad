import time
from statistics import median

from django.db.models import Count

from contests.league.demo import make_demo
from contests.models import Source
from tests.access.table import ADMITS, READABLE
from tests.access.world import World
from tests.benchmarks.large import grow
from tests.benchmarks.measure import Visitor, ms, process_status, timed
from tests.contests.typed.typist import forty

WHOLE_LEAGUE_FILES = {
    "league-results",
    "league-stables",
    "league-standings",
    "roster-csv",
    "box-zip",
}
FRAGMENTS = {"replay", "turn", "screen", "draft", "new-contest"}
FOR_A_MEMBER = {"home", "league", "draft", "stable", "market"}


def time_everything(world, port):
    busiest = world.league.eaters.annotate(starts=Count("entries")).order_by("-starts")
    world.eater, world.rival = busiest[:2]
    doors = [door for door in READABLE if "host" in ADMITS[door.read]]
    asks = {door.name: (world.path(door), False) for door in doors}
    asks |= {f"{name} fragment": (asks[name][0], True) for name in FRAGMENTS}
    asks["finished contest"] = (world.finished.get_absolute_url(), False)
    typed = world.league.contests.filter(source=Source.TYPED).first() or forty(world)
    paper = typed.get_absolute_url()
    asks |= {"typed result of 40": (paper, False), "its correction": (f"{paper}result/", False)}
    asks["replay, late"] = (f"{asks['replay'][0]}?at=150", True)
    members = {f"{name} for a member": asks[name] for name in FOR_A_MEMBER}
    return time_each(port, world.hana, asks) | time_each(port, world.max_, members)


def time_each(port, user, asks):
    times = {}
    with Visitor(port, user) as visitor:
        for name, (path, htmx) in asks.items():

            def fetch(path=path, htmx=htmx):
                visitor.ask(path, htmx=htmx)
                visitor.answer()

            times[name] = median(
                timed(fetch) for _ in range(3 if name in WHOLE_LEAGUE_FILES else 9)
            )
    return times


def slowest_pages(times):
    pages = sorted(times.keys() - WHOLE_LEAGUE_FILES, key=times.get, reverse=True)
    listed = ", ".join(f"{name} {ms(times[name])}" for name in pages[:10])
    return f"median {ms(median(times[name] for name in pages))}; slowest {listed}"


def test_every_page_on_the_demo_and_on_a_large_league(site, report):
    world = World(league=make_demo())
    small = time_everything(world, site.port)
    grow(world.league)
    large = time_everything(world, site.port)
    pages = sorted(small.keys() - WHOLE_LEAGUE_FILES)
    for label, times in (("the demo league", small), ("the large league", large)):
        report(f"{len(pages)} pages and fragments on {label}", slowest_pages(times))
    growth = sorted(((large[name] / small[name], name) for name in pages), reverse=True)
    report("Most slowed by the large league", ", ".join(f"{n} {r:.1f}x" for r, n in growth[:8]))
    for name in sorted(WHOLE_LEAGUE_FILES):
        report(f"Download {name}", f"demo {ms(small[name])}, large {ms(large[name])}")

    site.restart()
    before = process_status(site, "VmHWM")
    with Visitor(site.port, world.hana) as visitor:
        start = time.perf_counter()
        visitor.ask(f"/leagues/{world.league.slug}/results.csv")
        response = visitor.link.getresponse()
        response.read(1)
        first = time.perf_counter() - start
        response.read()
        whole = time.perf_counter() - start
    grown = (process_status(site, "VmHWM") - before) / 1024
    result = f"first byte {ms(first)}, done {ms(whole)}, peak memory up {grown:.0f} MB"
    report("Results CSV of 50,000 rows, from a cold start", result)
