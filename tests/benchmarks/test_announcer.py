"""The processor time that the commentary takes, and the briefing's share of a simulation."""

import time
from statistics import median

from contests import briefings
from contests.commentary.announcer import _kept
from contests.engine.game import Game
from contests.league.briefing.gathering import facts_for
from contests.models import Contest
from contests.table.scene import Scene
from tests import cast
from tests.benchmarks.large import grow
from tests.benchmarks.measure import timed
from tests.contests.league.test_announcer import with_stables


def spent(work, *args):
    began = time.process_time()
    work(*args)
    return (time.process_time() - began) * 1000


def test_the_announcer(league, monkeypatch, report):
    season, asked, ask = with_stables(league, 10), [], briefings._ask

    def timed_ask(*args):
        answers = []
        asked.append(spent(lambda: answers.append(ask(*args))))
        return answers[0]

    monkeypatch.setattr(briefings, "_ask", timed_ask)
    simulated = spent(cast.simulate, season)
    report("Briefing, in a simulated season", f"{sum(asked):.0f} ms of {simulated:.0f} ms")

    clicks, wholes = [], []
    for contest in Contest.objects.finished():
        setup, cards = contest.setup(), contest.cards()
        games = (Game(setup, cards[:drawn]) for drawn in range(0, len(cards), 3))
        clicks += [spent(getattr, Scene(contest, game), "comments") for game in games]
        _kept.cache_clear()
        wholes.append(spent(Scene(contest, contest.game()).transcript))
    report("The newest lines after a card", f"{median(clicks):.2f} ms")
    report("A whole commentary, with nothing kept", f"{median(wholes):.1f} ms")


def test_a_briefing_in_a_large_league(league, report):
    grow(league)
    contest = cast.locked(league)
    took = min(timed(lambda: facts_for(contest)) for _ in range(5))
    report("A briefing, among 5,000 contests", f"{took * 1000:.0f} ms")
