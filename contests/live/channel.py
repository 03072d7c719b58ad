"""Everyone in this process who is watching one contest."""

import asyncio
import logging
import time
from contextlib import suppress

from django.db import DatabaseError

from contests.live import packets
from contests.live.credentials import without_access
from contests.live.packets import Packet
from contests.live.threads import DatabaseThreads
from contests.live.viewer import Viewer
from contests.odds_ahead import prepare_odds
from contests.revisions import read_contest
from contests.table.frames import frame

logger = logging.getLogger(__name__)
_threads = DatabaseThreads("frames", threads=2)
_odds_thread = DatabaseThreads("odds ahead", threads=1)


def _read(contest_id: int, before: bytes) -> tuple[int, Packet, bool] | None:
    if not (contest := read_contest(contest_id)):
        return None
    current = frame(contest)
    packet = packets.frame_packet(current.revision, current.html, before)
    return current.revision, packet, current.is_last


class Channel:
    def __init__(self, contest_id: int, league_id: int) -> None:
        self.contest_id = contest_id
        self.league_id = league_id
        self.viewers: set[Viewer] = set()
        self._revision = -1
        self._packet: Packet | None = None
        self._tail = b""
        """What the stream ends with, for a viewer who has kept up."""
        self._stale = self._access_may_have_changed = False
        self._worker: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self.shown_at = 0.0
        """When the last frame was sent, by `time.monotonic`."""

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        if self._packet:
            viewer.show(self._packet)
        else:
            self.refresh()

    def refresh(self) -> None:
        self._stale = True
        self._wake()

    def recheck_access(self) -> None:
        self._access_may_have_changed = True
        self._wake()

    def send_heartbeat(self) -> None:
        packet = packets.heartbeat(self._tail)
        self._tail = packet.tail
        for viewer in self.viewers:
            if not viewer.is_behind:
                viewer.show(packet)

    def close(self) -> None:
        self._packet, self._revision = None, -1
        while self.viewers:
            self.viewers.pop().end()

    def _wake(self) -> None:
        self._worker = self._worker or asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._stale or self._access_may_have_changed:
            try:
                await self._update()
            except Exception:
                logger.exception("Contest %s could not be shown; trying again.", self.contest_id)
                self._stale = self._access_may_have_changed = bool(self.viewers)
                await asyncio.sleep(1)
        self._worker = None

    async def _update(self) -> None:
        stale, self._stale = self._stale, False
        latest = await _threads.run(_read, self.contest_id, self._tail) if stale else None
        # After the read, so that nobody sees a card drawn since their access was withdrawn.
        if self._access_may_have_changed:
            self._access_may_have_changed = False
            await self._drop_those_without_access()
        if latest and latest[0] > self._revision:
            self._revision, self._packet, is_last = latest
            self._tail = self._packet.tail
            for viewer in self.viewers:
                viewer.show(self._packet)
            self.shown_at = time.monotonic()
            if is_last:
                self.close()
            else:
                self._preparing = self._preparing or asyncio.create_task(self._prepare_odds())

    async def _prepare_odds(self) -> None:
        """Only after a frame has gone, since it would slow the sending."""
        try:
            with suppress(DatabaseError):  # The draw then works them out itself.
                await _odds_thread.run(prepare_odds, self.contest_id)
        finally:
            self._preparing = None

    async def _drop_those_without_access(self) -> None:
        lost = await _threads.run(
            without_access, self.contest_id, {v.credentials for v in self.viewers}
        )
        for viewer in [viewer for viewer in self.viewers if viewer.credentials in lost]:
            self.viewers.remove(viewer)
            viewer.show(packets.ACCESS_LOST)
            viewer.end()
