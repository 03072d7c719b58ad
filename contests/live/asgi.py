"""ASGI's types, and waiting for a client to go."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeAlias

Scope: TypeAlias = dict[str, Any]
Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Coroutine[Any, Any, None]]


async def until_disconnect(receive: Receive) -> None:
    """Returns when the client has gone, or its response is complete."""
    while (await receive())["type"] != "http.disconnect":
        pass
