import os
import signal
from datetime import timedelta

import pytest
from django.db.models.functions import Now

from contests.seasons.stables import draft, queues
from contests.seasons.stables.board import snake
from contests.seasons.stables.models import Draft
from roster.notify import wake_clock
from tests import cast
from tests.rig.server import Server, wait_for

EATERS_EACH = 4


@pytest.mark.django_db(transaction=True)
def test_a_killed_server_loses_no_signing_and_makes_none_twice(league, ada, max_):
    rules = Draft(eaters_each=EATERS_EACH, clock=timedelta(hours=1))
    season = cast.season(league, draft=rules, for_everyone=True)
    draft.start(season)
    order = snake(dict.fromkeys(season.stables.all(), EATERS_EACH))
    wanted = list(zip(order, season.eaters.order_by("key"), strict=False))
    for stable, eater in wanted:
        queues.add(season, stable.manager.user, eater.pk)

    def made():
        return [(signing.stable, signing.eater) for signing in season.signings.all()]

    def run_out(turn):
        """Both workers wake at once, and race for it."""
        assert Draft.objects.filter(turn=turn).update(due_at=Now())
        wake_clock(Draft)

    with Server.on_test_database("--workers", "2") as server:
        for turn in range(len(wanted)):
            workers = server.workers if turn in (3, 8) else []
            run_out(turn)
            if workers:
                server.kill()
                for pid in workers:
                    os.kill(pid, signal.SIGKILL)
                server.start()
            wait_for(lambda turn=turn: len(made()) > turn, "the clock to sign")
            assert made() == wanted[: turn + 1]
    assert (Draft.objects.get().phase, season.holdings.count()) == ("done", len(wanted))
