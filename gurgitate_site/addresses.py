"""The address that a request counts against, for the limits."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

from contests.live.asgi import Scope

_UNKNOWN = "0.0.0.0"


@lru_cache(4096)
def _caller(host: str) -> tuple[str, bool]:
    """The address to count, and whether it may stand for any number of people."""
    try:
        ip = ip_address(host)
    except ValueError:
        return _UNKNOWN, False
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip
    if str(ip) in ("127.0.0.1", "::1") or any(ip in ip_network(p) for p in settings.PROXIES):
        return str(ip), True
    # One household has a whole /64, and can send each request from a new part of it.
    return str(IPv6Address(int(ip) >> 64 << 64) if ip.version == 6 else ip), False


def of_scope(scope: Scope) -> str:
    host, _port = scope.get("client") or (_UNKNOWN, 0)
    return _caller(host)[0]


def of_request(request: HttpRequest) -> str:
    return _caller(request.META.get("REMOTE_ADDR", _UNKNOWN))[0]


def is_local_or_proxy(address: str) -> bool:
    """This machine, or a proxy."""
    return _caller(address)[1]


def for_axes_log(_name: str, address: str, *_request_details: object) -> str:
    """Not the name, because people type their passwords into that box."""
    return address
