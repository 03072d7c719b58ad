import asyncio
from concurrent.futures import ThreadPoolExecutor

from contests.live.clock import Clock
from contests.live.hub import Hub
from contests.models import Contest
from contests.seasons.models import Fixture
from roster.notify import clock_topic


async def stops_when_cancelled_as_the_alarm_rings():
    clock = Clock(lambda: None)
    running = asyncio.create_task(clock.run())
    await asyncio.sleep(0.2)
    clock.wake()
    running.cancel()
    await asyncio.wait([running], timeout=10)
    return running.done()


def test_a_clock_stops_even_if_it_is_woken_at_that_moment():
    with ThreadPoolExecutor(1) as thread:  # The browser tests may hold this thread's event loop.
        assert thread.submit(asyncio.run, stops_when_cancelled_as_the_alarm_rings()).result()


def test_a_due_time_wakes_only_the_clock_of_its_model():
    hub = Hub({Contest: lambda: None, Fixture: lambda: None}, lambda: None)
    hub._on_notice(clock_topic(Fixture), 0)
    assert [clock._woken.is_set() for clock in hub._clocks] == [False, True, False]
