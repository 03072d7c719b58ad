"""What the settings take from environment variables. Reading them creates nothing on disk."""

import os
import re
import secrets
import socket
import tempfile
from contextlib import suppress
from functools import cache
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from gurgitate_site.network import reachable_addresses
from gurgitate_site.postgres.cluster import Cluster
from gurgitate_site.postgres.folder import make_data_folder
from gurgitate_site.postgres.url import database_settings

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# How `serve` tells its worker processes, which load the settings afresh, where it is listening.
LISTENING_ON = "GURGITATE_LISTENING_ON"
EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")

_HOST = r"[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\]"
_PUBLIC_URL = re.compile(rf"https?://(?P<host>{_HOST})(:\d{{1,5}})?")


def data_dir() -> Path:
    if chosen := os.environ.get("GURGITATE_DATA_DIR"):
        return Path(chosen).expanduser().resolve()
    if os.geteuid() == 0:
        return Path("/var/lib/gurgitate")  # Root's home is closed to the postgres account.
    return platformdirs.user_data_path("gurgitate")


def database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    config = database_settings(url) if url else Cluster(data_dir()).settings()
    # Left to back off for its usual five minutes, the pool would be slow to see an outage end.
    pool = {"min_size": 1, "max_size": 12, "timeout": 3, "reconnect_timeout": 2}
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return {**config, "ENGINE": "gurgitate_site.postgres", "OPTIONS": options}


def automatic_backups() -> bool:
    given = os.environ.get("GURGITATE_AUTOMATIC_BACKUPS") or "on"
    if given not in ("on", "off"):
        raise ImproperlyConfigured(f"Set GURGITATE_AUTOMATIC_BACKUPS to on or off, not {given!r}.")
    return given == "on"


def secret_key() -> str:
    """GURGITATE_SECRET_KEY, or else the data folder's key, which is made on first use."""
    return os.environ.get("GURGITATE_SECRET_KEY") or lazy(_stored_key, str)(data_dir())


@cache
def _stored_key(folder: Path) -> str:
    path = folder / "secret-key"
    make_data_folder(folder)
    if not path.exists():
        # Linking a finished file lets one of two racing processes win, and neither read half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def public_url() -> str:
    """GURGITATE_URL as an origin, with no slash at the end, or "" if it is not set."""
    given = os.environ.get("GURGITATE_URL", "")
    url = given.strip().lower().removesuffix("/")
    if url and not _PUBLIC_URL.fullmatch(url):
        raise ImproperlyConfigured(
            f"Set GURGITATE_URL to an address with no path, such as https://eat.example.org, "
            f"not {given!r}."
        )
    # Browsers leave a default port out of the Origin header, which CSRF compares as text.
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def proxies() -> list[str]:
    """The networks in GURGITATE_PROXIES, whose forwarded headers are believed."""
    given = os.environ.get("GURGITATE_PROXIES", "").replace(",", " ").split()
    try:
        return [str(ip_network(each, strict=False)) for each in given]
    except ValueError as error:
        raise ImproperlyConfigured(
            "Set GURGITATE_PROXIES to addresses or networks, such as 127.0.0.1,10.0.0.0/24: "
            f"{error}."
        ) from error


def home_names() -> list[str]:
    """The names in GURGITATE_HOME_NAMES, which the site also answers to, even by plain http."""
    names = os.environ.get("GURGITATE_HOME_NAMES", "").lower().replace(",", " ").split()
    if wrong := [name for name in names if not re.fullmatch(_HOST, name)]:
        raise ImproperlyConfigured(
            "Set GURGITATE_HOME_NAMES to names or addresses with no port, such as "
            f"nas.lan,192.168.1.20, not {wrong[0]!r}."
        )
    return names


def chat_hosts() -> list[str]:
    """The private hosts in GURGITATE_CHAT_HOSTS, to which leagues may send their news."""
    hosts = os.environ.get("GURGITATE_CHAT_HOSTS", "").lower().replace(",", " ").split()
    if wrong := [host for host in hosts if not _PUBLIC_URL.fullmatch(f"http://{host}")]:
        raise ImproperlyConfigured(
            "Set GURGITATE_CHAT_HOSTS to names or addresses, each with its port or with none, "
            f"such as bot.lan:8065,192.168.1.20, not {wrong[0]!r}."
        )
    return hosts


def allowed_hosts() -> list[str]:
    hosts = [*LOOPBACK_NAMES, *home_names()]
    if public := _PUBLIC_URL.fullmatch(public_url()):
        hosts.append(public["host"])
    if listening_on := os.environ.get(LISTENING_ON):
        hosts.append(url_host(listening_on))
    if listening_on in EVERY_INTERFACE:
        name = socket.gethostname()
        hosts += [name, f"{name.partition('.')[0]}.local", *map(url_host, own_addresses())]
    return list(dict.fromkeys(hosts))


def network_address() -> str:
    """Where other devices find a site that listens everywhere, or "" if they cannot."""
    is_open = os.environ.get(LISTENING_ON) in EVERY_INTERFACE
    return next(iter(reachable_addresses()), "") if is_open else ""


def own_addresses() -> list[str]:
    ips = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    return [ip if isinstance(ip, str) else ip[0] for ip in ips]


def url_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address
