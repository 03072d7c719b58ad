import asyncio
from concurrent.futures import ThreadPoolExecutor

from contests.live.clock import Clock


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
