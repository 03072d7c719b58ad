"""Runs whatever has fallen due, in every process, with or without a browser open."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import TypeAlias

from django.utils import timezone

from contests.live.threads import DatabaseThreads

logger = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], datetime | None]
"""Does one piece of due work, if there is any, and returns when more falls due."""

# Another process may have set a due time and died, so nobody sleeps for long.
_LONGEST_SLEEP = 2.0
_SLEEP_WHILE_HELD = 0.01


class Clock:
    """One job on a thread of its own, so that a slow job delays no other."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._threads = DatabaseThreads("clock", threads=1)
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        previous = None
        while True:
            self._woken.clear()
            due = await self._work()
            wait = (due - timezone.now()).total_seconds() if due else _LONGEST_SLEEP
            # Overdue and unchanged means that someone else holds it, and spinning would not help.
            shortest = _SLEEP_WHILE_HELD if due == previous and wait < 0 else 0
            previous = due
            with suppress(TimeoutError):
                # Not `wait_for`, which on Python 3.11 loses a cancel that comes with a wake-up.
                async with asyncio.timeout(min(max(wait, shortest), _LONGEST_SLEEP)):
                    await self._woken.wait()

    async def _work(self) -> datetime | None:
        try:
            return await self._threads.run(self._job)
        except Exception:
            logger.exception("The clock's job failed.")
        return None
