"""What the real nginx and the real Caddy share: a certificate, loopback ports and a client."""

import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.rig.server import CHECKOUT, PATIENCE, wait_for

NAME = "eat.example.org"
URL = f"https://{NAME}"
BEHIND_A_PROXY = {"GURGITATE_URL": URL, "GURGITATE_PROXIES": "127.0.0.1"}
SELF_SIGN = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem "
    f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
)


class Loopback(httpx.HTTPTransport):
    """Sends everything to our proxy, and still checks its certificate against the site's name."""

    def __init__(self, proxy):
        super().__init__(verify=ssl.create_default_context(cafile=proxy.folder / "fullchain.pem"))
        self._ports = proxy.ports

    def handle_request(self, request):
        url = request.url.copy_with(host="127.0.0.1", port=self._ports[request.url.scheme])
        return super().handle_request(
            httpx.Request(
                request.method,
                url,
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": NAME},
            )
        )


class Proxy:
    """A subclass names its `program`, and has a `configure` that returns its arguments."""

    url = URL

    def __init__(self, folder):
        self.folder = folder
        with (
            socket.create_server(("127.0.0.1", 0)) as plain,
            socket.create_server(("127.0.0.1", 0)) as secure,
        ):
            self.ports = {"http": plain.getsockname()[1], "https": secure.getsockname()[1]}

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def client(self):
        return httpx.Client(base_url=URL, transport=Loopback(self), timeout=PATIENCE)

    def socket(self):
        """A bare connection to the https port."""
        context = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        plain = socket.create_connection(("127.0.0.1", self.ports["https"]), PATIENCE)
        return context.wrap_socket(plain, server_hostname=NAME)

    @classmethod
    @contextmanager
    def before(cls, *upstream_ports, changes=None):
        """Runs in front of those ports. `changes` shrinks a shipped limit to a test's size."""
        program = shutil.which(cls.program) or shutil.which(cls.program, path="/usr/sbin")
        if program is None:
            missing = f"No {cls.program}: install it with apt or Homebrew."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
        with tempfile.TemporaryDirectory(prefix="gurgitate-proxy-", dir="/tmp") as folder:
            place = {"cwd": folder, "env": {"HOME": folder, "PATH": os.environ["PATH"]}}
            place |= _unprivileged(folder)
            subprocess.run(SELF_SIGN.split(), check=True, capture_output=True, **place)
            proxy = cls(Path(folder))
            command = [program, *proxy.configure(*upstream_ports, changes or {})]
            with (
                (proxy.folder / "stderr.log").open("w") as log,
                subprocess.Popen(command, stderr=log, **place) as process,
            ):
                try:
                    wait_for(lambda: proxy.is_ready() or process.poll() is not None, cls.program)
                    assert process.poll() is None, proxy.logs
                    yield proxy
                finally:
                    process.terminate()


def shipped(name, changes):
    """The file in deploy/, with each of those pieces of it replaced."""
    text = (CHECKOUT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def _unprivileged(folder):
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
