import subprocess
import sys

from tests.rig.server import CHECKOUT, PATIENCE

LAUNCHER = """
import asyncio, multiprocessing, os, signal
from gurgitate_site.management.signals import stop_if_orphaned

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits it ignored.

async def work():
    await stop_if_orphaned()
    os.kill(os.getppid(), signal.SIGKILL)
    try:
        await asyncio.sleep(20)
    except asyncio.CancelledError:
        print("stopped", flush=True)

worker = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(work()))
worker.start()
worker.join()
"""


def test_a_worker_stops_with_its_launcher_without_waiting_to_be_asked_again():
    command = [sys.executable, "-c", LAUNCHER]
    ran = subprocess.run(command, cwd=CHECKOUT, capture_output=True, timeout=PATIENCE, check=False)
    assert ran.stdout == b"stopped\n", ran.stderr
