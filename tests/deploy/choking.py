"""The real server, with a heartbeat each second and sockets that a test can fill or cut.

A card is a few hundred bytes, so a contest is over long before a stalled reader fills a loopback
socket. This tells uvicorn that the sockets are full, by the call that asyncio would make.
"""

import asyncio
import os
import runpy
import signal
import sys
from contextlib import contextmanager

import django

from tests.rig.server import CHECKOUT, GURGITATE, Server, wait_for

ORDERS = {
    signal.SIGUSR1: "pause_writing",
    signal.SIGUSR2: "resume_writing",
    signal.SIGURG: "abort",
}


class ChokingServer(Server):
    @classmethod
    def behind_proxies(cls):
        command = (sys.executable, "-m", __name__)
        env = {"GURGITATE_PROXIES": "127.0.0.1"}
        return cls.on_test_database(env=env, command=command, cwd=CHECKOUT)

    @contextmanager
    def stalled(self):
        self._order(signal.SIGUSR1)
        yield
        self._order(signal.SIGUSR2)

    def cut(self):
        self._order(signal.SIGURG)

    def wait_for_heartbeat(self):
        with self._printing("beat"):
            pass

    def wait_to_send(self, contest):
        self.wait_to_print(f"frame {contest.revision}\n")

    def _order(self, number):
        with self._printing(ORDERS[number]):
            self.process.send_signal(number)

    @contextmanager
    def _printing(self, line):
        before = self.output.count(f"{line}\n")
        yield
        wait_for(lambda: self.output.count(f"{line}\n") > before, line)


def _say(line):
    os.write(1, f"{line}\n".encode())


def _before(owner, name, do):
    original = getattr(owner, name)

    def wrapped(*arguments, **keywords):
        do(*arguments)
        return original(*arguments, **keywords)

    setattr(owner, name, wrapped)


def _serve():
    django.setup()
    from uvicorn.protocols.http.flow_control import FlowControl  # noqa: PLC0415

    from contests.live import hub, packets  # noqa: PLC0415 - these need the apps loaded

    sockets = []

    def obey(order):
        for flow, transport in sockets:
            getattr(transport if order == "abort" else flow, order)()
        _say(order)

    def hear(number, _frame):
        asyncio.get_running_loop().call_soon_threadsafe(obey, ORDERS[number])

    hub.HEARTBEAT_SECONDS = 1
    _before(FlowControl, "__init__", lambda *socket: sockets.append(socket))
    _before(packets, "heartbeat", lambda _tail: _say("beat"))
    _before(packets, "frame_packet", lambda revision, *_: _say(f"frame {revision}"))
    for number in ORDERS:
        signal.signal(number, hear)
    runpy.run_path(GURGITATE[1], run_name="__main__")


if __name__ == "__main__":
    _serve()
