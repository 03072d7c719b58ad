"""Importing a long history, and how well a replay with the cards matches real contests.

The second needs a file of real results: HISTORY_FILE=hotdog-contest.csv pytest ...
"""

import os
import time
from pathlib import Path
from statistics import fmean, median

import numpy as np
import pytest

from charts.contents import contents
from charts.sheets.reading import read_path, read_sheets
from contests import reenactment
from contests.engine.game import Game
from contests.engine.odds import play_out
from contests.engine.setup import Entrant, Setup
from contests.league.past import importing
from contests.league.past.headings import Reading
from contests.league.past.plan import plan_for
from contests.league.past.reenacting import PLAYINGS
from roster.leagues.founding import fill_with_charts, found_league
from tests.benchmarks.measure import timed
from tests.contests.league.past.files import long_history


@pytest.fixture
def bare(transactional_db):
    return found_league("Real History", None, fill=fill_with_charts)


def test_fifty_thousand_rows(bare, report, monkeypatch):
    data, locked = long_history(5000, contents(bare.box).menu).encode(), []
    wait_for = importing._wait_for
    monkeypatch.setattr(
        importing, "_wait_for", lambda *args: (wait_for(*args), locked.append(time.perf_counter()))
    )

    def measure(what, job):
        before = time.process_time()
        seconds = timed(lambda: job(bare, read_sheets("results", data), Reading()))
        report(
            f"{what} 50,000 results",
            f"{seconds:.1f} s ({time.process_time() - before:.1f} s of CPU)",
        )

    measure("Preview", plan_for)
    measure("Import", lambda *args: importing.import_results(*args, None))
    report("The league’s lock is held for", f"{time.perf_counter() - locked[0]:.2f} s")
    measure("Import again", lambda *args: importing.import_results(*args, None))
    assert bare.contests.count() == 5000


FITS = {
    "with the contest itself": lambda results, real: results,
    "without it": lambda results, real: results.exclude(contest=real),
    "on earlier results alone": lambda results, real: results.filter(contest__date__lt=real.date),
}


@pytest.mark.skipif("HISTORY_FILE" not in os.environ, reason="Set HISTORY_FILE to real results.")
def test_replays_beside_real_history(bare, report):
    importing.import_results(
        bare, read_path(Path(os.environ["HISTORY_FILE"])), Reading(join_all=True), None
    )
    contests = [real for real in bare.contests.finished() if len(real.field) > 1]
    for name, narrow in FITS.items():
        played = [
            replayed(real, narrow(reenactment.results_around(real), real)) for real in contests
        ]
        report(f"Replays fitted {name}", figures([each for each in played if each]))


def replayed(real, results):
    """The seats that `results` can rate, with their playings. None if they are fewer than two."""
    rated = set(results.values_list("eater", flat=True))
    seats = [seat for seat in reenactment.top_seats(real) if seat.eater_id in rated]
    if len(seats) < 2:
        return None
    charts = reenactment.charts_for(real, contents(real.league.box))
    fits = reenactment.fit(real, seats, results, charts)
    field = tuple(Entrant(seat.name, fit.rating) for seat, fit in zip(seats, fits, strict=True))
    return seats, play_out(Game(Setup(charts, field)), PLAYINGS)


def figures(contests):
    """A real winner whom the results cannot rate counts as a miss, with no chance."""
    means, singles, inside, favourites, chances = [], [], [], [], []
    for seats, playouts in contests:
        shares = playouts.shares()
        favourites.append(seats[shares.argmax()].place == 1)
        chances.append(sum(s for seat, s in zip(seats, shares, strict=True) if seat.place == 1))
        for seat, totals in zip(seats, playouts.totals, strict=True):
            means.append(abs(totals.mean() / seat.total - 1))
            singles.append(np.abs(totals / seat.total - 1))
            low, high = np.percentile(totals, [5, 95])
            inside.append(low <= seat.total <= high)
    return (
        f"{len(contests)} contests, {len(means)} seats; median miss {median(means):.1%} for the "
        f"average playing and {np.median(singles):.1%} for one; {fmean(inside):.0%} of real totals "
        f"in the middle 90%; the winner is favourite in {sum(favourites)}, "
        f"with a mean chance of {fmean(chances):.0%}"
    )
