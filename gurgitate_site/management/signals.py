import multiprocessing
import signal


def stop_on_hangup() -> None:
    """Make closing the terminal an orderly stop, unless nohup asked us to carry on."""
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


async def stop_if_orphaned() -> None:
    """A worker that outlived a killed launcher would keep the port from the next one."""
    launcher = multiprocessing.parent_process()
    if launcher and not launcher.is_alive():
        signal.raise_signal(signal.SIGINT)
