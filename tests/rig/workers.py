"""How the tests are shared among pytest's processes, and what each of those is spared."""

import gc

import pytest
from xdist.scheduler import LoadFileScheduling

from gurgitate_site.garbage import collect_seldom

RACES = "tests/races/"


def is_benchmarking(session):
    """Benchmarks measure the site as people run it, so nothing is made quicker for them."""
    return any(item.nodeid.startswith("tests/benchmarks/") for item in session.items)


class _Scheduling(LoadFileScheduling):
    """A file goes to one worker, and so do all of the races, whose scenes are slow to make."""

    def _split_scope(self, nodeid):
        return RACES if nodeid.startswith(RACES) else super()._split_scope(nodeid)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return _Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_collection_finish(session):
    """The garbage collector would go through every module and test again and again."""
    if not is_benchmarking(session):
        gc.freeze()
        collect_seldom()
