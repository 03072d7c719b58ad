"""A real nginx on deploy/nginx.conf, with only its ports and paths changed."""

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
NO_NGINX = "No nginx: install it with `sudo apt install nginx` or `brew install nginx`."

# What Debian's own nginx.conf puts round the file, with its logs, which would show any token.
SURROUNDINGS = """
daemon off;
worker_processes 2;
pid nginx.pid;
error_log error.log;
events {}
http {
    access_log access.log;
    gzip on;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""
SELF_SIGN = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem "
    f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
)


class Loopback(httpx.HTTPTransport):
    """Sends everything to our nginx, and still checks its certificate against the site's name."""

    def __init__(self, nginx):
        super().__init__(verify=ssl.create_default_context(cafile=nginx.folder / "fullchain.pem"))
        self._ports = nginx.ports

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


class Nginx:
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

    def configure(self, first, second):
        text = (CHECKOUT / "deploy" / "nginx.conf").read_text()
        for shipped, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.ports['http']};",
            "listen 443 ": f"listen 127.0.0.1:{self.ports['https']} ",
            "127.0.0.1:8001 ": f"127.0.0.1:{first} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{second} ",
            "/etc/ssl/gurgitate": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in text
            text = text.replace(shipped, ours)
        (self.folder / "site.conf").write_text(text)
        (self.folder / "nginx.conf").write_text(SURROUNDINGS)


def _unprivileged(folder):
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def nginx_before(*upstream_ports):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_NGINX)
    with tempfile.TemporaryDirectory(prefix="gurgitate-nginx-", dir="/tmp") as folder:
        account = _unprivileged(folder)
        subprocess.run(SELF_SIGN.split(), cwd=folder, check=True, capture_output=True, **account)
        nginx = Nginx(Path(folder))
        nginx.configure(*upstream_ports)
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen(command, **account) as process:
            try:
                pid_file = nginx.folder / "nginx.pid"  # Written once the ports are open.
                wait_for(lambda: pid_file.exists() or process.poll() is not None, "nginx")
                assert process.poll() is None, nginx.logs
                yield nginx
            finally:
                process.terminate()
