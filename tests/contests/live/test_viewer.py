import asyncio

import pytest

from contests.live.credentials import Credentials
from contests.live.packets import Packet
from contests.live.viewer import Viewer


def test_a_slow_reader_gets_only_the_newest_frame_and_then_the_end():
    async def scenario():
        room, written = asyncio.Event(), []

        async def send(message):
            await room.wait()
            written.append((message.get("body", b""), message.get("more_body", False)))

        viewer = Viewer(send, Credentials(1, "", ()), gzip=False, on_closed=pytest.fail)
        for text in "abc":
            viewer.show(Packet(text))
            await asyncio.sleep(0)
        viewer.end()
        room.set()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return [each for each in written if each != (b"", True)]

    assert asyncio.run(scenario()) == [(b"c", True), (b"", False)]
