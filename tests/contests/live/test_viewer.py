import asyncio
import random
import zlib
from statistics import median

import pytest

from contests.live import channel, packets
from contests.live.credentials import Credentials
from contests.live.packets import Packet
from contests.live.viewer import Viewer
from contests.table.frames import frame
from tests import cast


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


class Reader:
    """The far end of a gzip stream, on a link that can stall."""

    def __init__(self):
        self.room, self.sizes = asyncio.Event(), []
        self.room.set()
        self._inflater = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        self.text = self._inflater.decompress(packets.opening(gzip=True)["body"])
        self.viewer = Viewer(self.send, Credentials(1, "", ()), gzip=True, on_closed=pytest.fail)

    async def send(self, message):
        await self.room.wait()
        if body := message.get("body"):
            self.sizes.append(len(body))
            self.text += self._inflater.decompress(body)

    def frames(self):
        events = self.text.decode().split("\n\n")[1:-1]
        return [each.partition("data: ")[2] for each in events if each != "event: beat\ndata:"]


class Broadcast:
    """A real channel, which is handed its frames in place of reading them."""

    def __init__(self, monkeypatch):
        self.channel, self.sent = channel.Channel(1, 1), []
        monkeypatch.setattr(channel, "_read", self._read)

    def _read(self, _contest, before):
        return len(self.sent), packets.frame_packet(len(self.sent), self.sent[-1], before), False

    async def publish(self, html, *, beats_meanwhile=False):
        self.sent.append(html)
        self.channel.refresh()
        if beats_meanwhile:
            await asyncio.sleep(0)
            self.channel.send_heartbeat()
        await self.channel._worker

    def join(self):
        self.channel.join((reader := Reader()).viewer)
        return reader


@pytest.mark.parametrize("words", [300, 4000, 9000], ids=["small", "near the window", "past it"])
def test_every_reader_decodes_whole_frames_however_they_join_stall_and_skip(monkeypatch, words):
    luck, show = random.Random(words), Broadcast(monkeypatch)
    page = [f"<i>{luck.randrange(10_000):04}" for _ in range(words)]

    async def scenario():
        readers = []
        await show.publish("".join(page))
        for _ in range(200):
            match luck.choice(["frame", "frame", "beat", "join", "stall", "resume"]):
                case "frame":
                    page.insert(luck.randrange(words), page.pop())
                    await show.publish("".join(page), beats_meanwhile=luck.random() < 0.2)
                case "beat":
                    show.channel.send_heartbeat()
                case "join":
                    readers.append(show.join())
                case "stall" if readers:
                    luck.choice(readers).room.clear()
                case "resume" if readers:
                    luck.choice(readers).room.set()
                    await asyncio.sleep(0)
        for reader in readers:
            reader.room.set()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return [reader.frames() for reader in readers]

    seen = asyncio.run(scenario())
    order = {html: number for number, html in enumerate(show.sent)}
    numbers = [[order[html] for html in frames] for frames in seen]
    assert all(each == sorted(each) and each[-1] == len(show.sent) - 1 for each in numbers)
    assert any(len(each) <= each[-1] - each[0] for each in numbers), "nobody skipped a frame"


def test_a_card_is_under_800_bytes_for_a_reader_who_keeps_up_heartbeats_and_all(
    monkeypatch, contest
):
    frames, show = [frame(contest).html], Broadcast(monkeypatch)
    while not contest.is_over:
        contest = cast.step(contest)
        frames.append(frame(contest).html)

    async def scenario():
        await show.publish(frames[0])
        reader = show.join()
        for html in frames[1:]:
            show.channel.send_heartbeat()
            await show.publish(html)
        return reader

    reader = asyncio.run(scenario())
    assert reader.frames() == frames
    assert median(reader.sizes[2::2]) < 800
