import random

from contests.engine.game import Game
from contests.seasons.models import Simulation
from tests import cast
from tests.benchmarks.measure import Visitor, timed
from tests.rig.server import wait_for


def test_the_engine_alone(contest, report):
    chance, setup = random.Random(8), contest.setup()
    decks = [[c for _ in range(4) for c in chance.sample(range(101), 101)] for _ in range(3000)]
    seconds = timed(lambda: all(Game(setup, deck).finished for deck in decks))
    report(
        "The engine alone, ten eaters for ten minutes",
        f"{len(decks) / seconds:,.0f} contests a second",
    )


def test_simulating_a_season(site, league, hana, report):
    season = cast.season(league, league.box.foods.values_list("name", flat=True), final=None)

    def simulate():
        host.ask(f"{season.get_absolute_url()}simulate/", {})
        host.answer()
        wait_for(lambda: not Simulation.objects.running().exists(), "the simulation")

    with Visitor(site.port, hana) as host:
        seconds = timed(simulate)
    assert league.contests.finished().count() == 17
    report("Simulate a season of 17 contests of ten eaters", f"{seconds:.1f} s")
