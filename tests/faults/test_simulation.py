"""A simulation, with the claims and the off-season that it sets off, through killed servers."""

from contextlib import ExitStack

import psycopg

from contests.models import Contest, Draw
from contests.seasons.models import CardChange, OffSeason, Simulation
from contests.seasons.simulation import start_simulating
from contests.seasons.stables import draft
from contests.seasons.stables.market.claiming import claim
from contests.seasons.stables.models import Claim, Draft
from contests.seasons.stables.outlook import Outlook
from tests import cast
from tests.rig.server import Server, current_database_url, wait_for

BLOCKED = "SELECT FROM pg_locks WHERE relation = %s::regclass AND NOT granted"


def kill_servers_as_they_write(model):
    """Two servers race for the work. Its first write to that table is held until both are dead."""
    table, servers = model._meta.db_table, [Server.on_test_database() for _ in range(2)]
    with psycopg.connect(current_database_url()) as gate, ExitStack() as stack:
        gate.execute(f"LOCK TABLE {table} IN SHARE MODE")
        for server in servers:
            server.launch()
            stack.callback(server.kill)
        wait_for(lambda: gate.execute(BLOCKED, [table]).rowcount, f"a write to {table}")


def test_killed_servers_lose_and_repeat_no_claim_contest_or_off_season(
    transactional_db, league, hana, max_
):
    rules = Draft(eaters_each=2, starts_each=2)
    spring = cast.season(league, ["Hot Dogs"] * 2, None, draft=rules, for_everyone=True)
    draft.finish(spring)
    summer = cast.season(league, ["Hot Dogs"], None, name="Summer")
    wanted, second_best, *_ = sorted(Outlook(spring).undrafted())
    for manager in (hana, max_):
        release = spring.holdings.filter(stable__manager__user=manager).first().eater_id
        for eater in (wanted, second_best):
            claim(spring, manager, eater, release)

    def state():
        return {
            "claims": list(Claim.objects.order_by("pk").values_list("status", "eater", "at")),
            "owners": dict(spring.holdings.values_list("eater", "stable")),
            "draws": set(Draw.objects.values_list("contest", "number", "at")),
            "ages": dict(league.eaters.values_list("pk", "age")),
            "off-seasons": OffSeason.objects.count(),
        }

    league.eaters.update(age=30)
    before = state()
    start_simulating(spring, hana)
    kill_servers_as_they_write(Draw)  # The first lock has settled the claims, uncommitted.
    assert state() == before

    kill_servers_as_they_write(CardChange)  # The last contest has ended, and the eaters aged.
    halfway = state()
    assert Contest.objects.finished().count() == 1
    assert (halfway["off-seasons"], halfway["ages"]) == (0, before["ages"])

    with Server.on_test_database() as server:
        wait_for(lambda: not Simulation.objects.exists(), "the first season")
        server.kill()
        aged = state()
        start_simulating(summer, hana)
        server.start()
        wait_for(lambda: not Simulation.objects.exists(), "the second season")
    after = state()

    won = dict(Claim.objects.filter(status="won").values_list("eater", "stable"))
    assert sorted(status for status, *_ in after["claims"]) == ["lost", "lost", "won", "won"]
    assert (set(won), len(set(won.values()))) == ({wanted, second_best}, 2)
    assert won.items() <= after["owners"].items()
    assert sorted(after["owners"].values()) == sorted(before["owners"].values())
    assert after["claims"] == halfway["claims"]

    assert halfway["draws"] < aged["draws"] < after["draws"]
    counts = [each.draw_count for each in Contest.objects.finished()]
    assert (len(counts), sum(counts)) == (3, len(after["draws"]))
    assert [each.champions.exists() for each in (spring, summer)] == [True, True]

    assert (after["off-seasons"], after["ages"]) == (1, aged["ages"])
    older = CardChange.objects.filter(kind="aged").values_list("eater", flat=True)
    assert {after["ages"][eater] for eater in older} == {31}
