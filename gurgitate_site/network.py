"""Which of this machine's addresses a phone in the same room can reach. Nothing is sent."""

from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr

ROUTES = Path("/proc/net/route")
# Containers, virtual machines and tunnels. A VPN often has the default route too.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg")


def reachable_addresses() -> list[str]:
    """The likeliest first."""
    default = _default_interface()
    ranked = [
        (adapter.name.startswith(_VIRTUAL), adapter.name != default, not ip.is_private, str(ip))
        for adapter in ifaddr.get_adapters()
        for ip in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return [address for *_, address in sorted(ranked, key=lambda each: each[:3])]


def is_public(host: str) -> bool:
    """Whether that name or address could lead here from the internet."""
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_global
    return "." in host and not host.endswith((".local", ".localhost", ".lan", ".internal", ".arpa"))


def _default_interface() -> str | None:
    with suppress(OSError, ValueError):  # Only Linux has this file, and it may list no default.
        routes = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
        return min((int(r[6]), r[0]) for r in routes if r[1] == r[7] == "00000000")[1]
    return None
