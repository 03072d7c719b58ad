"""How the tests are shared among pytest's processes, and what each of those is spared."""

import gc

import pytest
from xdist.scheduler import LoadFileScheduling

from gurgitate_site.garbage import collect_seldom

BROWSER, RACES = "tests/browser/", "tests/races/"
# The browser's tests want more than one core and these others less, so they run side by side.
FIRST = (
    BROWSER,
    "tests/faults/",
    "tests/gurgitate_site/",
    "tests/deploy/",
    "tests/released/",
    RACES,
)


def is_benchmarking(session):
    """Benchmarks measure the site as people run it, so nothing is made quicker for them."""
    return any(item.nodeid.startswith("tests/benchmarks/") for item in session.items)


class _Scheduling(LoadFileScheduling):
    """A file goes to one worker, as do the browser's tests and the races, which share set-up."""

    def _split_scope(self, nodeid):
        whole = next(filter(nodeid.startswith, (BROWSER, RACES)), None)
        return whole or super()._split_scope(nodeid)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return _Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    result = yield
    items.sort(key=lambda item: ([not item.nodeid.startswith(each) for each in FIRST], item.path))
    return result


def pytest_collection_finish(session):
    """The garbage collector would go through every module and test again and again."""
    if not is_benchmarking(session):
        gc.freeze()
        collect_seldom()
