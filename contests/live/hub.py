"""This process's spectators, by contest, and its clocks."""

import asyncio
import signal
import threading
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from types import FrameType

from django.db.models import Model

from contests.live.channel import Channel
from contests.live.clock import Clock, Job
from contests.live.listener import listen
from contests.live.viewer import Viewer
from roster.notify import ACCESS, CONTEST, clock_topic

HEARTBEAT_SECONDS = 15


class Hub:
    def __init__(self, jobs: Mapping[type[Model], Job], *routines: Job) -> None:
        """A job is woken when a due time on its model changes. A routine is never woken early."""
        self._by_topic = {clock_topic(model): Clock(job) for model, job in jobs.items()}
        self._clocks = [*self._by_topic.values(), *map(Clock, routines)]
        self.channels: dict[int, Channel] = {}
        self.closing = False
        self.access_changes = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._close_on_signals()
        tasks = [
            asyncio.create_task(listen(self._refresh_all, self._on_notice)),
            asyncio.create_task(self._send_heartbeats()),
            *(asyncio.create_task(clock.run()) for clock in self._clocks),
        ]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    @contextmanager
    def watching(self, contest_id: int, viewer: Viewer) -> Iterator[Channel]:
        channel = self.channels.get(contest_id) or Channel(contest_id, viewer.credentials.league_id)
        self.channels[contest_id] = channel
        channel.join(viewer)
        if self.closing:
            channel.close()
        try:
            yield channel
        finally:
            channel.viewers.discard(viewer)
            if not channel.viewers and self.channels.get(contest_id) is channel:
                del self.channels[contest_id]

    def _on_notice(self, topic: str, pk: int) -> None:
        if topic == CONTEST and pk in self.channels:
            self.channels[pk].refresh()
        elif topic in self._by_topic:
            self._by_topic[topic].wake()
        elif topic == ACCESS:
            self.access_changes += 1
            for channel in self.channels.values():
                if channel.league_id == pk:
                    channel.recheck_access()

    def _refresh_all(self) -> None:
        self.access_changes += 1
        for channel in self.channels.values():
            channel.recheck_access()
            channel.refresh()

    async def _send_heartbeats(self) -> None:
        """Contests take turns, so that no one moment has every spectator's heartbeat in it."""
        while True:
            for second in range(HEARTBEAT_SECONDS):
                await asyncio.sleep(1)
                for pk, channel in self.channels.items():
                    if pk % HEARTBEAT_SECONDS == second:
                        # A frame is a sign of life too, and a heartbeat could delay the next.
                        if time.monotonic() - channel.shown_at > HEARTBEAT_SECONDS / 3:
                            channel.send_heartbeat()
                        channel.recheck_access()  # A session can expire with no notification.

    def _close(self) -> None:
        self.closing = True
        for channel in self.channels.values():
            channel.close()

    def _close_on_signals(self) -> None:
        """uvicorn waits for open responses before it stops, and a stream never ends by itself."""
        if threading.current_thread() is not threading.main_thread():
            return
        loop = asyncio.get_running_loop()
        uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def handle(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._close)
            if callable(handler := uvicorns[signal.Signals(number)]):
                handler(number, frame)

        for number in uvicorns:
            signal.signal(number, handle)
