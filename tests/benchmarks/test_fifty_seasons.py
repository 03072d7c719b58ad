"""`gurgitate simulate` over fifty default seasons with six stables, and every page afterwards."""

import subprocess
from itertools import pairwise
from statistics import fmean

from charts.contents import contents
from contests.seasons.stables.managers import name_stable
from contests.seasons.stables.models import Draft
from roster.leagues.founding import found_league
from roster.models import Role
from tests import cast
from tests.access.world import World
from tests.benchmarks.measure import ms, timed
from tests.benchmarks.test_pages import WHOLE_LEAGUE_FILES, slowest_pages, time_everything
from tests.rig.server import GURGITATE, current_database_url, users_environment

SEASONS = 50


def test_fifty_seasons(site, data_folder, report):
    league = found_league("Half a Century", None)
    menu = [food.name for food in contents(league.box).menu[:10]]
    first = cast.season(league, menu, draft=Draft.usual(10), name="Season 1")
    for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"):
        name_stable(first, f"Team {name}", cast.member(league, name, Role.MEMBER))
    site.stop()
    command = [*GURGITATE, "simulate", league.slug, "--seasons", str(SEASONS)]
    env = users_environment(DATABASE_URL=current_database_url(), GURGITATE_DATA_DIR=data_folder)
    took = timed(lambda: subprocess.run(command, env=env, check=True, capture_output=True))
    seasons = list(league.seasons.order_by("pk"))
    each = [(b.closed_at - a.closed_at).total_seconds() for a, b in pairwise(seasons)]
    pace = f"{fmean(each[:10]):.2f} s a season at first, {fmean(each[-10:]):.2f} s at the end"
    report(f"Simulating {len(seasons)} seasons with stables", f"{took:.0f} s; {pace}")

    world, last = World(league=league), seasons[-1]
    veteran = last.stables.first()
    world.closed, world.finished = last, cast.contests_of(last)[-2]
    world.league_stable, world.max_ = veteran.league_stable, veteran.run_by
    site.start()
    times = time_everything(world, site.port)
    report("Pages and fragments afterwards", slowest_pages(times))
    files = (f"{name} {ms(times[name])}" for name in sorted(WHOLE_LEAGUE_FILES))
    report("Downloads afterwards", ", ".join(files))
