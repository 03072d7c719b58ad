import time
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

from django.db.models import Count

from contests.league.demo import make_demo
from contests.models import Source
from roster.models import User
from tests import cast
from tests.access.table import ADMITS, READABLE
from tests.access.world import World
from tests.benchmarks.large import grow
from tests.benchmarks.measure import Visitor, ms, process_status, timed
from tests.contests.typed.typist import Typist, forty, lines, seated

WHOLE_LEAGUE_FILES = {
    "league-results",
    "league-stables",
    "league-standings",
    "roster-csv",
    "box-zip",
}
FRAGMENTS = {"replay", "turn", "screen", "draft", "new-contest"}
FOR_A_MEMBER = {"home", "league", "draft", "stable", "market", "edit-stable"}
PICTURES = {"league-preview", "contest-preview"}


class Ask(NamedTuple):
    path: str
    htmx: bool = False
    form: dict | None = None


def time_everything(world, port):
    busiest = world.league.eaters.annotate(starts=Count("entries")).order_by("-starts")
    world.eater, world.rival = busiest[:2]
    every = {door.name: Ask(world.path(door)) for door in READABLE}
    asks = {door.name: every[door.name] for door in READABLE if "host" in ADMITS[door.read]}
    asks |= {f"{name} fragment": Ask(every[name].path, htmx=True) for name in FRAGMENTS}
    asks["finished contest"] = Ask(world.finished.get_absolute_url())
    asks["replay, late"] = Ask(f"{every['replay'].path}?at=150", htmx=True)
    asks |= of_a_whole_season(world) | of_a_typed_result(world)
    members = {f"{name} for a member": every[name] for name in FOR_A_MEMBER}
    owners = {door.name: every[door.name] for door in READABLE if door.read == "owner"}
    owner = User.objects.filter(is_owner=True).first() or world.user("owner")
    return (
        time_each(port, world.hana, asks)
        | time_each(port, world.max_, members)
        | time_each(port, owner, owners)
    )


def of_a_whole_season(world):
    """The world's own seasons are short, so these are of the longest with stables that is over."""
    over = world.league.seasons.exclude(closed_at=None).exclude(draft=None)
    season = over.annotate(length=Count("fixtures")).latest("length", "pk")
    doors = (door for door in READABLE if door.read == "watch" and len(door.ids) == 1)
    return {
        f"{door.name} of a whole season": Ask(world.path(door, SimpleNamespace(**{name: season})))
        for door in doors
        if (name := door.ids[0]) in {"season", "closed", "drafting"}
    }


def of_a_typed_result(world):
    typed = world.league.contests.filter(source=Source.TYPED).first() or forty(world)
    typist = Typist(cast.signed_in(world.hana), typed)
    corrected = typist.fields | {"do": "check", "name": "Corrected", "reason": "Misnamed"}
    sheets = [f"{'2.5 ' * 10} push {n}" for n in range(40)]
    new = Typist(typist.client, world.league)
    pasted = new.fields | {"do": "check", "paste": lines(seated(typed), *sheets)}
    return {
        "typed result of 40": Ask(typed.get_absolute_url()),
        "its correction": Ask(typist.path),
        "the check of its correction": Ask(typist.path, form=corrected),
        "the check of 40 pasted sheets": Ask(new.path, form=pasted),
    }


def time_each(port, user, asks, repeats=9):
    times = {}
    with Visitor(port, user) as visitor:
        for name, ask in asks.items():

            def fetch(ask=ask):
                visitor.ask(ask.path, ask.form, htmx=ask.htmx)
                visitor.answer()

            count = 3 if name in WHOLE_LEAGUE_FILES else repeats
            times[name] = median(timed(fetch) for _ in range(count))
    return times


def first_pictures(world, site):
    site.restart()
    asks = {door.name: Ask(world.path(door)) for door in READABLE if door.name in PICTURES}
    times = time_each(site.port, world.hana, asks, repeats=1)
    return ", ".join(f"{name} {ms(seconds)}" for name, seconds in times.items())


def slowest_pages(times):
    pages = sorted(times.keys() - WHOLE_LEAGUE_FILES, key=times.get, reverse=True)
    listed = ", ".join(f"{name} {ms(times[name])}" for name in pages[:10])
    return f"median {ms(median(times[name] for name in pages))}; slowest {listed}"


def test_every_page_on_the_demo_and_on_a_large_league(site, report):
    world = World(league=make_demo())
    small = time_everything(world, site.port)
    report("Links' pictures on the demo league, from a cold start", first_pictures(world, site))
    grow(world.league)
    large = time_everything(world, site.port)
    report("The same on the large league", first_pictures(world, site))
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
