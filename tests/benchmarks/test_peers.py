"""Commit to last spectator, beside the alternatives. Each gets one process and the same frames."""

import http.client
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import pytest
from django.db import connection, transaction

from contests.table.frames import frame
from roster.notify import CONTEST, notify
from tests import cast
from tests.benchmarks.crowd import Crowd, Spectator, WebSocketSpectator
from tests.benchmarks.measure import percentile, spread
from tests.rig.server import CHECKOUT, Server, users_environment, wait_for

PEERS = Path(__file__).parent / "peers"
SPECTATORS, ROUNDS, UPDATES = 1000, 4, 50
AS_A_BROWSER = "Accept: text/event-stream\r\nAccept-Encoding: gzip\r\n"
UVICORN = ["-m", "uvicorn", "--loop=uvloop", "--http=httptools", "--log-level=critical"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(*command, port=None, **options):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            if port:
                wait_for(lambda: is_listening(port), command[0])
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def peers_python():
    if not (
        shutil.which("redis-server") and Path("/usr/lib/nginx/modules/ngx_nchan_module.so").exists()
    ):
        pytest.skip("The peers need `sudo apt install redis-server nginx libnginx-mod-nchan`.")
    python = Path(sys.prefix) / "peers/bin/python"
    subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    install = [python, "-m", "pip", "install", "-q", "-r", PEERS / "requirements.txt"]
    subprocess.run(install, check=True)
    return python


@contextmanager
def ours(contest, _python, _folder):
    port, app = free_port(), "tests.benchmarks.peers.ours:app"
    command = [sys.executable, *UVICORN, "--factory", "--port", port, app]
    with running(*command, port=port, env=Server.on_test_database().env, cwd=CHECKOUT):
        yield port, f"/contests/{contest.pk}/stream?watch={contest.league.watch_token}", None


def django_peer(name):
    @contextmanager
    def peer(_contest, python, folder):
        port, redis = free_port(), free_port()
        options = {"env": users_environment(REDIS_PORT=redis), "cwd": PEERS}
        with (
            running("redis-server", "--bind", "127.0.0.1", "--port", redis, port=redis, cwd=folder),
            running(python, *UVICORN, "--port", port, f"django_peers:{name}", port=port, **options),
            running(
                python, "django_peers.py", name, stdin=subprocess.PIPE, bufsize=0, **options
            ) as sender,
        ):
            yield port, "/stream", lambda html: sender.stdin.write(f"{html}\n".encode())

    return peer


@contextmanager
def nchan(_contest, _python, folder, deflate="off"):
    port, config = free_port(), (PEERS / "nchan.conf").read_text()
    (folder / "nginx.conf").write_text(
        config.replace("PORT", str(port)).replace("DEFLATE", deflate)
    )
    with (
        running("/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr", port=port),
        closing(http.client.HTTPConnection("127.0.0.1", port)) as link,
    ):

        def publish(html):
            link.close()
            link.request("POST", "/publish", html.encode())

        yield port, "/stream", publish


CONTENDERS = {
    "Gurgitate!": (ours, Spectator),
    "nginx with nchan": (nchan, Spectator),
    "The same, by WebSocket, compressed once": (partial(nchan, deflate="on"), WebSocketSpectator),
    "django-eventstream": (django_peer("eventstream"), Spectator),
    "Channels with Redis": (django_peer("channels"), Spectator),
    "The same, compressed once": (django_peer("channels_gzip"), Spectator),
}


def update(contest, html, crowd, publish):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("UPDATE ready_made SET revision = revision + 1, html = %s", [html])
        if not publish:
            notify(CONTEST, contest.pk)
        committing = time.perf_counter()
    if publish:
        publish(html)
    crowd.selector.select(60)
    first = time.perf_counter()
    return first - committing, crowd.next_frame() - committing


def test_commit_to_last_spectator(
    transactional_db, contest, peers_python, tmp_path_factory, report
):
    for _ in range(4):  # To the middle of the contest, where frames are of the usual size.
        cast.step(contest, "minute")
    frames = [frame(cast.step(contest)).html.strip() for _ in range(UPDATES)]
    delays = {name: [] for name in CONTENDERS}
    with ExitStack() as stack, connection.cursor() as cursor:
        cursor.execute("CREATE TABLE ready_made AS SELECT 1 AS revision, '' AS html")
        stack.callback(connection.cursor().execute, "DROP TABLE ready_made")
        crowds = {}
        for name, (contender, kind) in CONTENDERS.items():
            folder = tmp_path_factory.mktemp("peer")
            port, path, publish = stack.enter_context(contender(contest, peers_python, folder))
            crowd = stack.enter_context(Crowd(port, [path] * SPECTATORS, AS_A_BROWSER, kind))
            crowd.settle(quiet=3)
            crowds[name] = crowd, publish
        for _ in range(ROUNDS):  # They take turns, so that other load affects all alike.
            for name, (crowd, publish) in crowds.items():
                update(contest, frames[0], crowd, publish)
                for html in frames:
                    time.sleep(0.05)
                    delays[name].append(update(contest, html, crowd, publish))
    own = percentile([last for _, last in delays["Gurgitate!"]], 0.99)
    for name, pairs in delays.items():
        firsts, samples = zip(*pairs, strict=True)
        report(f"Commit to first of 1,000: {name}", spread(firsts))
        ratio = percentile(samples, 0.99) / own
        size = f"{crowds[name][0].spectators[0].size:,} bytes"
        report(f"Commit to last of 1,000: {name}", f"{spread(samples)} ({ratio:.2f}x), {size}")
