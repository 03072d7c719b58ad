import asyncio
import multiprocessing
import signal
from functools import cache


def stop_on_hangup() -> None:
    """Make closing the terminal an orderly stop, unless nohup asked us to carry on."""
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


async def stop_if_orphaned() -> None:
    """A worker that outlived a killed launcher would keep the port from the next one."""
    if launcher := multiprocessing.parent_process():
        _watch(launcher.sentinel)


@cache
def _watch(sentinel: int) -> None:
    """uvicorn calls once a second, and the next launcher can want the port sooner than that."""
    loop = asyncio.get_running_loop()

    def stop() -> None:
        loop.remove_reader(sentinel)
        signal.raise_signal(signal.SIGINT)

    loop.add_reader(sentinel, stop)
