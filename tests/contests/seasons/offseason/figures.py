"""Prints the figures in docs/off-season-model.md. The argument is how many seeds to play."""

import os
import random
import sys
import time
from collections import Counter
from statistics import median

import django

from tests.contests.seasons.offseason.long_league import LongLeague, crowd, play_years


def figures(history):
    league = history.league
    stories = [
        a.story for o in league.outcomes for a in o.aged.values() if a.story and not a.retires
    ]
    return {
        "Top ten, grades gained": history.drift,
        "Top ten, furthest season": max(abs(each - history.top_ten[0]) for each in history.top_ten),
        "Different champions": len(set(history.champions)),
        "Most titles": max(Counter(history.champions).values()),
        "Median career": history.median_career,
        "Fewest eaters on a food": min(history.thinnest_food),
        "Rookies": len(league.rookies),
        "Repeated names": len(league.rookies) - len({r.name for r in league.rookies}),
        "Repeated characters": len(league.rookies) - len({r.character for r in league.rookies}),
        "Surprises a year": len(stories) / len(league.outcomes),
    }


def with_stables(seed):
    # It borrows from modules that need the apps loaded.
    from tests.contests.seasons.offseason.autopilots import Autopilots  # noqa: PLC0415

    stables = Autopilots()
    history = play_years(seed, play=stables.play_season)
    return {
        "With stables, different champions": len(set(history.champions)),
        "With stables, most titles for one, %": 2 * max(stables.titles.values()),
    }


def main(seeds):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    rows = [figures(play_years(seed)) | with_stables(seed) for seed in range(seeds)]
    for name in rows[0]:
        values = [row[name] for row in rows]
        cells = (f"{round(pick(values), 2):g}" for pick in (min, median, max))
        sys.stdout.write(f"| {name} | {' | '.join(cells)} |\n")
    rng = random.Random(0)
    league = LongLeague(crowd(2000, rng), rng)
    start = time.process_time()
    league.pass_year()
    sys.stdout.write(f"One off-season of 2,000 eaters: {time.process_time() - start:.2f} s\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
