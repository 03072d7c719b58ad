"""Database work from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """A pool for one kind of work, so that many spectators connecting cannot delay frames."""

    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def work() -> T:
            try:
                return job(*args, **kwargs)
            finally:
                connection.close()  # Back to the pool: no spectator holds a connection.

        return await asyncio.get_running_loop().run_in_executor(self._executor, work)
