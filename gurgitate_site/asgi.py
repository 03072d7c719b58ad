"""One ASGI app: streams go to a small endpoint of their own, and all else to Django."""

import gc
import os
import sys
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gurgitate_site.settings")
_wsgi: Any = get_wsgi_application()

from django.urls import reverse  # noqa: E402 - these need the apps loaded

from contests import autoplay  # noqa: E402
from contests.league.chat import entries_closing, sending  # noqa: E402
from contests.league.chat.models import Message  # noqa: E402
from contests.league.past import jobs as imports  # noqa: E402
from contests.league.past.models import ImportJob  # noqa: E402
from contests.live.asgi import Receive, Scope, Send  # noqa: E402
from contests.live.hub import Hub  # noqa: E402
from contests.models import Contest  # noqa: E402
from contests.seasons import simulation, timetable  # noqa: E402
from contests.seasons.models import Fixture, Simulation  # noqa: E402
from contests.seasons.stables import draft_clock  # noqa: E402
from contests.seasons.stables.models import Draft  # noqa: E402
from gurgitate_site.backups import daily  # noqa: E402
from gurgitate_site.edge.gate import Gate  # noqa: E402
from gurgitate_site.garbage import collect_seldom  # noqa: E402
from gurgitate_site.logs import logger  # noqa: E402

_hub = Hub(
    {
        Contest: autoplay.tick,
        Fixture: timetable.tick,
        Simulation: simulation.tick,
        Draft: draft_clock.tick,
        Message: sending.tick,
        ImportJob: imports.tick,
    },
    entries_closing.tick,
    daily.tick,
)
_gate = Gate(_wsgi, _hub)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    else:
        await _gate(scope, receive, send)


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    reverse("home")  # Loads every view now, and not while the first visitor waits.
    async with _hub.running():
        # With thousands of open streams, a full collection is a pause that spectators can see.
        gc.freeze()
        collect_seldom()
        # After each query, a thread waits this long for a busy one to give way. Python's own 5 ms
        # would add a tenth of a second to a request that makes twenty queries.
        sys.setswitchinterval(0.0002)
        logger.info("Process %d has started.", os.getpid())
        await send({"type": "lifespan.startup.complete"})
        await receive()
    logger.info("Process %d has stopped.", os.getpid())
    await send({"type": "lifespan.shutdown.complete"})
