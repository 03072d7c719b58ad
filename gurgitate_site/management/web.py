"""The listening socket, and uvicorn on it."""

import errno
import resource
import signal
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from uvicorn.supervisors import ChangeReload, Multiprocess

from gurgitate_site.management.signals import stop_if_orphaned

# After a restart, every spectator reconnects at once.
BACKLOG = 8192


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError) as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is in use: stop the program that has it, or choose "
            "another port with --port.",
            errno.EACCES: f"This account may not use port {port}: choose one above 1023 with "
            "--port.",
        }
        unknown_host = f"This machine has no address {host}: choose another with --host."
        reason = reasons.get(getattr(error, "errno", 0), unknown_host)
        raise ImproperlyConfigured(reason) from error


def configure(app: str = "gurgitate_site.asgi:application", **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        loop="uvloop",
        http="httptools",
        ws="none",
        lifespan="on",
        backlog=BACKLOG,
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=[*settings.PROXIES, *_as_ipv6(settings.PROXIES)],
        server_header=False,
        timeout_graceful_shutdown=1,
        callback_notify=stop_if_orphaned,
        timeout_notify=0,
        **options,
    )


def _as_ipv6(networks: list[str]) -> list[str]:
    """How IPv4 callers look to a socket that listens on `::`."""
    parts = (each.split("/") for each in networks if ":" not in each)
    return [f"::ffff:{address}/{96 + int(length)}" for address, length in parts]


def run(config: uvicorn.Config, listener: socket.socket) -> None:
    """Serve until a signal stops it. Ctrl-C is the usual way, so it is not an error."""
    _raise_open_file_limit()
    _drop_silent_peers(listener)
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        if config.should_reload:
            ChangeReload(config, target=server.run, sockets=[listener]).run()
        elif config.workers > 1:
            on_hangup = signal.getsignal(signal.SIGHUP)
            workers = Multiprocess(config, sockets=[listener])
            signal.signal(signal.SIGHUP, on_hangup)  # uvicorn's handler would restart the workers.
            workers.run()
        else:
            server.run([listener])


def _drop_silent_peers(listener: socket.socket) -> None:
    """Have Linux close a connection whose client has stopped reading, which uvicorn never does."""
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        listener.setsockopt(socket.IPPROTO_TCP, option, int(settings.LIMITS.stall_seconds * 5000))


def _raise_open_file_limit() -> None:
    """Each spectator is an open socket, and the usual limit is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet may refuse anything over 10,240.
    for wanted in (65_536, 10_240, hard):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return
