"""This process's one LISTEN connection."""

import asyncio
import logging
from collections.abc import Callable

import psycopg
from django.db import connection

from roster.notify import CHANNEL

logger = logging.getLogger(__name__)
_QUIET_SECONDS = 15


async def listen(on_connect: Callable[[], None], on_notice: Callable[[str, int], None]) -> None:
    """Notifications sent while it is disconnected are lost, so `on_connect` must reread all."""
    reported = False
    while True:
        try:
            async with await _connect() as link:
                await link.execute(f"LISTEN {CHANNEL}")
                reported = False
                on_connect()
                while True:
                    async for notice in link.notifies(timeout=_QUIET_SECONDS):
                        topic, pk = notice.payload.split()
                        on_notice(topic, int(pk))
                    # A connection that died silently only shows it when it is used.
                    async with asyncio.timeout(_QUIET_SECONDS):
                        await link.execute("SELECT 1")
        except Exception as error:
            if not reported:
                logger.warning("Lost the database; live updates wait for it. %s", error)
            reported = True
            await asyncio.sleep(0.25)


async def _connect() -> psycopg.AsyncConnection[object]:
    params = await asyncio.to_thread(lambda: connection.get_connection_params())  # noqa: PLW0108
    params |= {"cursor_factory": None, "application_name": "gurgitate listener"}
    return await psycopg.AsyncConnection.connect(**params, autocommit=True)
