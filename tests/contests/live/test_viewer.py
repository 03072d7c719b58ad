import asyncio
import random
import zlib
from statistics import median

import pytest
from uvicorn.protocols.http.flow_control import FlowControl

from contests.live import channel, packets
from contests.live.credentials import Credentials
from contests.live.viewer import Viewer
from contests.table.frames import frame
from tests import cast


class Reader:
    """The far end of a gzip stream, on a link that can stall. It stands for uvicorn's response."""

    def __init__(self):
        self.transport, self.flow, self.sizes = self, FlowControl(self), []
        self._inflater = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        self.text = self._inflater.decompress(packets.opening(gzip=True))
        self.viewer = Viewer(self.write, Credentials(1, "", ()), gzip=True, on_end=pytest.fail)

    def write(self, chunk):
        size, _, body = chunk.removesuffix(b"\r\n").partition(b"\r\n")
        assert (int(size, 16), self.flow.write_paused) == (len(body), False)
        self.sizes.append(len(chunk))
        self.text += self._inflater.decompress(body)

    def frames(self):
        events = self.text.decode().split("\n\n")[1:-1]
        return [each.partition("data: ")[2] for each in events if each != "event: beat\ndata:"]


def test_a_slow_reader_gets_only_the_newest_frame_before_the_end():
    async def scenario():
        reader = Reader()
        reader.flow.pause_writing()
        for text in "abc":
            reader.viewer.show(packets.frame_packet(1, text, b""))
            await asyncio.sleep(0)
        asyncio.get_running_loop().call_soon(reader.flow.resume_writing)
        await reader.viewer.caught_up()
        return reader.frames()

    assert asyncio.run(scenario()) == ["c"]


class Broadcast:
    """A real channel, which is handed its frames in place of reading them."""

    def __init__(self, monkeypatch):
        self.channel, self.sent = channel.Channel(1, 1), []
        monkeypatch.setattr(channel, "_read", self._read)
        monkeypatch.setattr(channel, "prepare_odds", lambda _contest: None)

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
                    luck.choice(readers).flow.pause_writing()
                case "resume" if readers:
                    luck.choice(readers).flow.resume_writing()
                    await asyncio.sleep(0)
        for reader in readers:
            reader.flow.resume_writing()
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


def test_the_next_odds_are_prepared_once_a_frame_has_gone(monkeypatch):
    show, sent_by_then = Broadcast(monkeypatch), []

    async def scenario():
        await show.publish("first")
        await show.channel._preparing
        reader = show.join()
        monkeypatch.setattr(channel, "prepare_odds", lambda _: sent_by_then.extend(reader.frames()))
        await show.publish("second")
        await show.channel._preparing

    asyncio.run(scenario())
    assert sent_by_then == ["first", "second"]
